func.func @indices(%n: i32) {
  %0 = index.constant -3
  %1 = index.bool.constant false
  %2 = index.casts %n : i32 to index
  %3 = index.castu %2 : index to ui8
  %4 = index.cmp ule(%0, %2)
  %5 = index.sizeof
  %6 = index.ceildivs %0, %5
  return
}
