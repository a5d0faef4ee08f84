//! The command's allocator. A bundle's objects are a great many small values, made on one thread and freed on another.
//!
//! It is mimalloc, without the `mimalloc` crate: that sends every request down the slow path for wide alignments.
#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::ops::RangeInclusive;

use libmimalloc_sys::{
    mi_free, mi_malloc, mi_malloc_aligned, mi_option_set, mi_option_t, mi_realloc_aligned, mi_zalloc_aligned,
};

#[global_allocator]
static ALLOCATOR: Mimalloc = Mimalloc;

/// What every block of mimalloc's has.
const USUAL_ALIGNMENT: usize = size_of::<usize>();
/// For each of a dozen sizes in this range it sets 512 KiB aside, which Linux then has to fill with zeros.
const MIDDLE_SIZES: RangeInclusive<usize> = 8 << 10..=64 << 10;
/// `mi_option_purge_delay` in mimalloc.h, which the crate does not name.
const PURGE_DELAY: mi_option_t = 15;

struct Mimalloc;

/// Up to 16, 32 or 64 KiB, so that three of the middle sizes serve for all.
#[inline]
fn rounded(size: usize) -> usize {
    if MIDDLE_SIZES.contains(&size) { size.next_power_of_two() } else { size }
}

// SAFETY: each block is at least as large and as aligned as was asked, and mimalloc keeps track of its size.
unsafe impl GlobalAlloc for Mimalloc {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (size, alignment) = (rounded(layout.size()), layout.align());
        unsafe { if alignment <= USUAL_ALIGNMENT { mi_malloc(size) } else { mi_malloc_aligned(size, alignment) } }
            .cast()
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { mi_zalloc_aligned(rounded(layout.size()), layout.align()) }.cast()
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { mi_free(block.cast()) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { mi_realloc_aligned(block.cast(), rounded(size), layout.align()) }.cast()
    }
}

/// By default it goes back to the system after 10 ms, and getting it again takes a fifteenth of a large bundle's scan.
pub(crate) fn keep_freed_memory_for_a_second() {
    // SAFETY: it only writes a number, and no other thread runs yet.
    unsafe { mi_option_set(PURGE_DELAY, 1000) }
}

/// No option beside it has this default.
#[test]
fn the_number_is_that_of_the_delay() {
    // SAFETY: it only reads a number.
    assert_eq!(unsafe { libmimalloc_sys::mi_option_get(PURGE_DELAY) }, 10);
}

#[test]
fn a_list_keeps_its_items_and_their_alignment_as_it_grows() {
    #[repr(align(64))]
    struct Wide(usize);
    let mut items = Vec::new();
    for number in 0..5000 {
        items.push(Wide(number));
        items.shrink_to_fit();
        assert_eq!(items.as_ptr().addr() % 64, 0);
    }
    assert!(items.iter().map(|item| item.0).eq(0..5000));
}
