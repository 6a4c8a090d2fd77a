//! Memory that grows with the input. Where the standard library would abort, these give an error.
//!
//! Huge pages and fetching ahead keep large arrays quick. Both are hints that change no value, and
//! they are all of the crate's `unsafe` code.

use std::collections::BTreeMap;
use std::hint::black_box;

use bytemuck::Zeroable;

use crate::error::Stop;

pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Stop> {
    let mut array = Vec::new();
    array.try_reserve_exact(len)?;
    array.resize(len, value);
    Ok(array)
}

/// Replaces the contents of `list` with `len` copies of `value`, in its own memory if that is enough.
#[inline(always)]
pub(crate) fn refill<T: Clone>(list: &mut Vec<T>, value: T, len: usize) -> Result<(), Stop> {
    list.clear();
    reserve(list, len)?;
    list.resize(len, value);
    Ok(())
}

/// Makes room for `more` items, so that as many pushes cannot fail.
#[inline(always)]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    Ok(list.try_reserve(more)?)
}

#[inline(always)]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Stop> {
    if list.len() == list.capacity() {
        reserve(list, 1)?;
    }
    list.push(item);
    Ok(())
}

/// Fails unless this many bytes can be had, before a call that has no way to report their lack.
pub(crate) fn check_room(bytes: usize) -> Result<(), Stop> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes)?;
    black_box(room);
    Ok(())
}

pub(crate) fn insert<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: V) -> Result<(), Stop> {
    // That is more than the nodes which one entry can add.
    check_room(1 << 13)?;
    map.insert(key, value);
    Ok(())
}

/// Zeros of which few may be used. The system supplies only the pages that are.
pub(crate) fn untouched<T: Zeroable>(len: usize) -> Result<Vec<T>, Stop> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Stop::OutOfMemory)
}

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Stop> {
    let (mut list, mut items) = (Vec::new(), items.into_iter());
    reserve(&mut list, items.size_hint().0)?;
    items.try_for_each(|item| push(&mut list, item))?;
    Ok(list)
}

/// Zeros that are about to be written all over.
///
/// A search that sweeps a large array spends much of its time on page faults and address
/// translation. Huge pages remove both, and Linux hands them out only when asked.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Stop> {
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut array = untouched(len)?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(&mut array);
    Ok(array)
}

/// Starts to fetch the neighbourhood of cell `index` in a padded array, for a visit soon.
#[inline(always)]
pub(crate) fn prefetch_around<T>(array: &[T], index: usize, stride: usize) {
    // The cell itself shares a cache line with one of those beside it.
    for index in [
        index.wrapping_sub(stride),
        index.wrapping_sub(1),
        index.wrapping_add(1),
        index.wrapping_add(stride),
    ] {
        prefetch(array.as_ptr().wrapping_add(index));
    }
}

/// Starts to fetch one cache line.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 has SSE, and a prefetch of any address neither reads nor faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge_pages<T>(array: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = array.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(array).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `array`, and this advice changes none of its bytes. If
        // the system declines, the array keeps its ordinary pages.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}
