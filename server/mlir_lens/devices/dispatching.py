"""Runs one shader on an open Vulkan device."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from math import prod
from typing import Any

import vulkan as vk

from mlir_lens.devices.discovery import PhysicalDevice
from mlir_lens.devices.messages import Binding, Dispatch

_DESCRIPTORS = {"StorageBuffer": vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, "Uniform": vk.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}
_MAPPABLE = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
_COMPUTE = vk.VK_PIPELINE_BIND_POINT_COMPUTE
_FULL_SUBGROUPS = 2
"""VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT, which the binding leaves out."""


class Dispatcher:
    def __init__(self, physical: PhysicalDevice) -> None:
        self._physical = physical
        self._device = physical.open()
        self._queue = vk.vkGetDeviceQueue(self._device, physical.queue_family, 0)
        self._cache = vk.vkCreatePipelineCache(self._device, vk.VkPipelineCacheCreateInfo(), None)
        self._made = ExitStack()

    def _new(self, kind: str, **fields: Any) -> Any:
        """An object that lives until the dispatch ends."""
        made = getattr(vk, f"vkCreate{kind}")(self._device, getattr(vk, f"Vk{kind}CreateInfo")(**fields), None)
        self._made.callback(getattr(vk, f"vkDestroy{kind}"), self._device, made, None)
        return made

    def _buffer(self, content: bytes) -> tuple[Any, Any]:
        """With its mapped memory. Vulkan promises a kind of memory that is mappable."""
        usage = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
        buffer = self._new("Buffer", size=len(content), usage=usage)
        needs = vk.vkGetBufferMemoryRequirements(self._device, buffer)
        kinds = vk.vkGetPhysicalDeviceMemoryProperties(self._physical.handle)
        allowed = (at for at in range(kinds.memoryTypeCount) if needs.memoryTypeBits >> at & 1)
        kind = next(at for at in allowed if kinds.memoryTypes[at].propertyFlags & _MAPPABLE == _MAPPABLE)
        wanted = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=kind)
        memory = vk.vkAllocateMemory(self._device, wanted, None)
        self._made.callback(vk.vkFreeMemory, self._device, memory, None)
        vk.vkBindBufferMemory(self._device, buffer, memory, 0)
        mapped = vk.vkMapMemory(self._device, memory, 0, len(content), 0)
        mapped[:] = content
        return buffer, mapped

    def _set_layouts(self, bindings: Sequence[Binding]) -> list[Any]:
        sets: list[list[Any]] = [[] for _ in range(max((each.descriptor_set + 1 for each in bindings), default=0))]
        for each in bindings:
            kind, stage = _DESCRIPTORS[each.storage_class], vk.VK_SHADER_STAGE_COMPUTE_BIT
            sets[each.descriptor_set].append(vk.VkDescriptorSetLayoutBinding(each.number, kind, 1, stage))
        return [self._new("DescriptorSetLayout", pBindings=members) for members in sets]

    def _sets(self, layouts: list[Any], bindings: Sequence[Binding], buffers: Sequence[Any]) -> Any:
        counts = Counter(_DESCRIPTORS[each.storage_class] for each in bindings)
        sizes = [vk.VkDescriptorPoolSize(*each) for each in counts.items()]
        pool = self._new("DescriptorPool", maxSets=len(layouts), pPoolSizes=sizes)
        wanted = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=layouts)
        sets = vk.vkAllocateDescriptorSets(self._device, wanted)
        for each in bindings:
            buffer, mapped = buffers[each.buffer]
            part = vk.VkDescriptorBufferInfo(buffer, each.offset, len(mapped) - each.offset)
            write = vk.VkWriteDescriptorSet(
                dstSet=sets[each.descriptor_set],
                dstBinding=each.number,
                descriptorCount=1,
                descriptorType=_DESCRIPTORS[each.storage_class],
                pBufferInfo=[part],
            )
            vk.vkUpdateDescriptorSets(self._device, 1, [write], 0, None)
        return sets

    def _pipeline(self, job: Dispatch, layout: Any) -> Any:
        size, is_fixed = self._physical.description.subgroup_size, self._physical.can_fix_subgroup_size(prod(job.block))
        required = vk.VkPipelineShaderStageRequiredSubgroupSizeCreateInfo(requiredSubgroupSize=size)
        stage = vk.VkPipelineShaderStageCreateInfo(
            pNext=required if is_fixed else None,
            flags=_FULL_SUBGROUPS * (is_fixed and not job.block[0] % size),
            stage=vk.VK_SHADER_STAGE_COMPUTE_BIT,
            module=self._new("ShaderModule", codeSize=len(job.binary), pCode=job.binary),
            pName=job.entry_point,
        )
        wanted = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
        pipeline = vk.vkCreateComputePipelines(self._device, self._cache, 1, [wanted], None)[0]
        self._made.callback(vk.vkDestroyPipeline, self._device, pipeline, None)
        return pipeline

    def _recorded(self, job: Dispatch, buffers: Sequence[Any]) -> Any:
        set_layouts = self._set_layouts(job.bindings)
        layout = self._new("PipelineLayout", pSetLayouts=set_layouts)
        pool = self._new("CommandPool", queueFamilyIndex=self._physical.queue_family)
        wanted = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
        commands = vk.vkAllocateCommandBuffers(self._device, wanted)[0]
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        vk.vkCmdBindPipeline(commands, _COMPUTE, self._pipeline(job, layout))
        if set_layouts:
            sets = self._sets(set_layouts, job.bindings, buffers)
            vk.vkCmdBindDescriptorSets(commands, _COMPUTE, layout, 0, len(set_layouts), sets, 0, None)
        vk.vkCmdDispatch(commands, *job.grid)
        shown = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT
        )
        stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [shown], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)
        return commands

    def run(self, job: Dispatch) -> list[bytes]:
        with self._made:
            buffers = [self._buffer(content) for content in job.buffers]
            submission = vk.VkSubmitInfo(pCommandBuffers=[self._recorded(job, buffers)])
            vk.vkQueueSubmit(self._queue, 1, [submission], vk.VK_NULL_HANDLE)
            vk.vkQueueWaitIdle(self._queue)
            return [mapped[:] for _, mapped in buffers]
