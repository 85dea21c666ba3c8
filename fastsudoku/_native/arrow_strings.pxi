# Reads the strings of an Arrow, pandas or Polars column without copying them. The structures are a stable ABI:
# https://arrow.apache.org/docs/format/CDataInterface.html and CStreamInterface.html

cdef struct ArrowSchema:
    const char* format
    const char* name
    const char* metadata
    int64_t flags
    int64_t n_children
    ArrowSchema** children
    ArrowSchema* dictionary
    void (*release)(ArrowSchema*) noexcept
    void* private_data

cdef struct ArrowArray:
    int64_t length
    int64_t null_count
    int64_t offset
    int64_t n_buffers
    int64_t n_children
    const void** buffers  # which rows are not null, then the offsets or the views, then the characters
    ArrowArray** children
    ArrowArray* dictionary
    void (*release)(ArrowArray*) noexcept
    void* private_data

cdef struct ArrowArrayStream:
    int (*get_schema)(ArrowArrayStream*, ArrowSchema*) noexcept
    int (*get_next)(ArrowArrayStream*, ArrowArray*) noexcept
    const char* (*get_last_error)(ArrowArrayStream*) noexcept
    void (*release)(ArrowArrayStream*) noexcept
    void* private_data

cdef struct StringView:
    int32_t length
    int32_t prefix  # a string of up to LONGEST_INLINE bytes is stored from here on, over the next fields
    int32_t buffer
    int32_t offset

cdef struct String:
    const char* bytes
    int64_t length

cdef enum:
    LONGEST_INLINE = 12

cdef enum StringStorage:
    NOT_STRINGS, OFFSETS, LARGE_OFFSETS, VIEWS


cdef StringStorage storage_of(ArrowArrayStream* stream) noexcept:
    cdef ArrowSchema schema
    cdef StringStorage storage = NOT_STRINGS
    if stream.get_schema(stream, &schema) != 0:
        return NOT_STRINGS
    if strcmp(schema.format, "u") == 0:
        storage = OFFSETS
    elif strcmp(schema.format, "U") == 0:
        storage = LARGE_OFFSETS
    elif strcmp(schema.format, "vu") == 0:
        storage = VIEWS
    schema.release(&schema)
    return storage


cdef inline bint is_null(const ArrowArray* chunk, int64_t row) noexcept:
    cdef const uint8_t* is_valid = <const uint8_t*>chunk.buffers[0]
    row += chunk.offset
    return is_valid != NULL and not is_valid[row >> 3] >> (row & 7) & 1


cdef inline String string_at(const ArrowArray* chunk, StringStorage storage, int64_t row) noexcept:
    cdef const StringView* view
    cdef int64_t start, end
    row += chunk.offset
    if storage == VIEWS:
        view = <const StringView*>chunk.buffers[1] + row
        if view.length <= LONGEST_INLINE:
            return String(<const char*>&view.prefix, view.length)
        return String(<const char*>chunk.buffers[2 + view.buffer] + view.offset, view.length)
    if storage == OFFSETS:
        start, end = (<const int32_t*>chunk.buffers[1])[row], (<const int32_t*>chunk.buffers[1])[row + 1]
    else:
        start, end = (<const int64_t*>chunk.buffers[1])[row], (<const int64_t*>chunk.buffers[1])[row + 1]
    return String(<const char*>chunk.buffers[2] + start, end - start)
