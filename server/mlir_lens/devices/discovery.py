"""Finds the Vulkan devices, and what each can do."""

from collections.abc import Iterator
from typing import Any

import vulkan as vk

from mlir_lens.devices.messages import Description, Limits

_LEAST_VERSION, _NEWEST_VERSION = (1, 2), (1, 3)
_ATOMIC_FLOATS, _ATOMIC_HALVES = "VK_EXT_shader_atomic_float", "VK_EXT_shader_atomic_float2"
_SIZE_CONTROL = "VK_EXT_subgroup_size_control"
_EXTENSIONS = {
    _ATOMIC_FLOATS: vk.VkPhysicalDeviceShaderAtomicFloatFeaturesEXT,
    _ATOMIC_HALVES: vk.VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT,
    _SIZE_CONTROL: vk.VkPhysicalDeviceSubgroupSizeControlFeatures,
    "VK_EXT_robustness2": vk.VkPhysicalDeviceRobustness2FeaturesEXT,
}
"""With the structure that holds the features of each."""
_PORTABILITY = "VK_KHR_portability_subset"
_FEATURES = {
    **{name: (f"shader{name}",) for name in ("Int8", "Int16", "Int64", "Float16", "Float64")},
    **{f"StorageBuffer{bits}BitAccess": (f"storageBuffer{bits}BitAccess",) for bits in (8, 16)},
    **{
        f"AtomicFloat{bits}AddEXT": (f"shaderBufferFloat{bits}AtomicAdd", f"shaderSharedFloat{bits}AtomicAdd")
        for bits in (16, 32, 64)
    },
    "Int64Atomics": ("shaderBufferInt64Atomics", "shaderSharedInt64Atomics"),
    "UniformAndStorageBuffer8BitAccess": ("uniformAndStorageBuffer8BitAccess",),
    "StorageUniform16": ("uniformAndStorageBuffer16BitAccess",),
    "VariablePointers": ("variablePointers",),
    "VariablePointersStorageBuffer": ("variablePointersStorageBuffer",),
    "VulkanMemoryModel": ("vulkanMemoryModel",),
    "VulkanMemoryModelDeviceScope": ("vulkanMemoryModelDeviceScope",),
}
"""Those that each capability of SPIR-V needs."""
_SUBGROUP_CAPABILITIES = ("", "Vote", "Arithmetic", "Ballot", "Shuffle", "ShuffleRelative", "Clustered", "Quad")
"""In the order of their bits."""


def _chained(first: Any, *others: Any) -> Any:
    for one, following in zip((first, *others), others, strict=False):
        one.pNext = vk.ffi.addressof(following)
    return first


def _flags_of(structure: Any) -> Iterator[str]:
    names = (name for name, _ in vk.ffi.typeof(structure).fields if name not in ("sType", "pNext"))
    return (name for name in names if getattr(structure, name))


def _version(number: int) -> tuple[int, int]:
    return number >> 22 & 0x7F, number >> 12 & 0x3FF


def _limits(own: Any) -> Limits:
    def by_class(name: str) -> dict[str, int]:
        return {"StorageBuffer": getattr(own, name.format("Storage")), "Uniform": getattr(own, name.format("Uniform"))}

    return Limits(
        block=tuple(own.maxComputeWorkGroupSize),
        threads=own.maxComputeWorkGroupInvocations,
        grid=tuple(own.maxComputeWorkGroupCount),
        workgroup_bytes=own.maxComputeSharedMemorySize,
        descriptor_sets=own.maxBoundDescriptorSets,
        buffers=by_class("maxPerStageDescriptor{}Buffers"),
        buffer_bytes=by_class("max{}BufferRange"),
        alignment=by_class("min{}BufferOffsetAlignment"),
    )


class PhysicalDevice:
    def __init__(self, handle: Any, queue_family: int) -> None:
        self.handle, self.queue_family = handle, queue_family
        offered = {each.extensionName for each in vk.vkEnumerateDeviceExtensionProperties(handle, None)}
        self._extensions = [name for name in (*_EXTENSIONS, _PORTABILITY) if name in offered]
        self._structures = [vk.VkPhysicalDeviceVulkan11Features(), vk.VkPhysicalDeviceVulkan12Features()]
        self._structures += [make() for name, make in _EXTENSIONS.items() if name in offered]
        self._features = _chained(vk.VkPhysicalDeviceFeatures2(), *self._structures)
        vk.vkGetPhysicalDeviceFeatures2(handle, self._features)
        self._flags = {name for each in (self._features.features, *self._structures) for name in _flags_of(each)}
        self._sizes = vk.VkPhysicalDeviceSubgroupSizeControlProperties()
        subgroups, whole = vk.VkPhysicalDeviceSubgroupProperties(), vk.VkPhysicalDeviceProperties2()
        self._floats = vk.VkPhysicalDeviceFloatControlsProperties()
        vk.vkGetPhysicalDeviceProperties2(
            handle, _chained(whole, subgroups, self._floats, *[self._sizes] * (_SIZE_CONTROL in offered))
        )
        self.description = self._described(whole.properties, subgroups)

    def _described(self, properties: Any, subgroups: Any) -> Description:
        capabilities = [name for name, needed in _FEATURES.items() if self._flags.issuperset(needed)]
        if all(getattr(self._floats, f"shaderSignedZeroInfNanPreserveFloat{bits}") for bits in (16, 32, 64)):
            capabilities.append("SignedZeroInfNanPreserve")
        for bit, name in enumerate(_SUBGROUP_CAPABILITIES):
            capabilities += [f"GroupNonUniform{name}"] * (subgroups.supportedOperations >> bit & 1)
        return Description(
            name=vk.ffi.string(properties.deviceName).decode(errors="replace"),
            is_cpu=properties.deviceType == vk.VK_PHYSICAL_DEVICE_TYPE_CPU,
            is_discrete=properties.deviceType == vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
            version=min(_version(properties.apiVersion), _NEWEST_VERSION),
            subgroup_size=subgroups.subgroupSize,
            capabilities=("Shader", *capabilities),
            limits=_limits(properties.limits),
        )

    def can_fix_subgroup_size(self, threads: int) -> bool:
        """Otherwise a driver with several sizes may pick one other than that which it reports."""
        return (
            self._flags.issuperset(("subgroupSizeControl", "computeFullSubgroups"))
            and bool(self._sizes.requiredSubgroupSizeStages & vk.VK_SHADER_STAGE_COMPUTE_BIT)
            and threads <= self._sizes.maxComputeWorkgroupSubgroups * self.description.subgroup_size
        )

    def open(self) -> Any:
        """With every feature that was asked about, which includes robust buffer access."""
        queue = vk.VkDeviceQueueCreateInfo(queueFamilyIndex=self.queue_family, pQueuePriorities=[1.0])
        wanted = vk.VkDeviceCreateInfo(
            pNext=self._features, pQueueCreateInfos=[queue], ppEnabledExtensionNames=self._extensions
        )
        return vk.vkCreateDevice(self.handle, wanted, None)


def _instance() -> Any:
    """MoltenVK's devices are listed only for one who asks for portability."""
    extension = "VK_KHR_portability_enumeration"
    is_offered = any(each.extensionName == extension for each in vk.vkEnumerateInstanceExtensionProperties(None))
    application = vk.VkApplicationInfo(pApplicationName="mlir-lens", apiVersion=vk.VK_MAKE_VERSION(*_NEWEST_VERSION, 0))
    wanted = vk.VkInstanceCreateInfo(
        flags=vk.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR * is_offered,
        pApplicationInfo=application,
        ppEnabledExtensionNames=[extension] * is_offered,
    )
    return vk.vkCreateInstance(wanted, None)


def physical_devices() -> list[PhysicalDevice]:
    """Those that can compute, and are not too old."""
    try:
        handles = vk.vkEnumeratePhysicalDevices(_instance())
    except (vk.VkErrorIncompatibleDriver, vk.VkErrorInitializationFailed):
        return []
    found = []
    for handle in handles:
        families = vk.vkGetPhysicalDeviceQueueFamilyProperties(handle)
        computing = [at for at, each in enumerate(families) if each.queueFlags & vk.VK_QUEUE_COMPUTE_BIT]
        if computing and _version(vk.vkGetPhysicalDeviceProperties(handle).apiVersion) >= _LEAST_VERSION:
            found.append(PhysicalDevice(handle, computing[0]))
    return found
