//! The command's allocator. A bundle's objects are a great many small values, made on one thread and freed on another.
#![expect(unsafe_code)]

use libmimalloc_sys::{mi_option_set, mi_option_t};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay` in mimalloc.h, which the crate does not name.
const PURGE_DELAY: mi_option_t = 15;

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
