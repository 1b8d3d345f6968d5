// Finding a texel of a paged texture, and an animation's frame.

// The frame that each timing shows now, 16 bits each.
uniform uvec4 frames[128];

int frame_of(int timing)
{
    return int((frames[timing >> 3][(timing >> 1) & 3] >> uint((timing & 1) << 4)) & 0xffffu);
}

// `paging` holds the bits of a page's side and the pages in a row.
ivec3 page_address(ivec2 at, ivec2 paging)
{
    if (PAGED == 0) {
        return ivec3(at, 0);
    }
    ivec2 page = at >> paging.x;
    return ivec3(at - (page << paging.x), page.y * paging.y + page.x);
}
