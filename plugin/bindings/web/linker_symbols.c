// For the link that keeps its relocations, which is read and never run. wasm-ld 14 crashes when it lists the symbols
// that it defines itself, so these stand in for them. They are zeroed memory, and move nothing that the file holds.
char __heap_base, __data_end, __dso_handle, __global_base; // NOLINT(bugprone-reserved-identifier)
