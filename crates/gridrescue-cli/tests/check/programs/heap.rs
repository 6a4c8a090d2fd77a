//! Right: a heap over a flat grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn search(mut grid: Vec<u8>, cols: usize) -> Option<u32> {
    let mut heap = BinaryHeap::from([Reverse((0, grid.iter().position(|&it| it == b'a')?))]);
    while let Some(Reverse((time, at))) = heap.pop() {
        for next in [at + 1, at + cols, at.wrapping_sub(1), at.wrapping_sub(cols)] {
            match grid.get_mut(next).map(|letter| std::mem::replace(letter, b'#')) {
                Some(b'r') => return Some(time + 1),
                Some(b'.') => heap.push(Reverse((time + 1, next))),
                Some(b'x') => heap.push(Reverse((time + 2, next))),
                _ => {}
            }
        }
    }
    None
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let (Some(rows), Some(cols)) = (words.next(), words.next()) {
        let rows = words.by_ref().take(rows.parse().unwrap());
        let grid = rows.flat_map(|row| row.bytes().chain([b'#'])).collect();
        match search(grid, cols.parse::<usize>().unwrap() + 1) {
            Some(time) => println!("{time}"),
            None => println!("Poor ANGEL has to stay in the prison all his life."),
        }
    }
}
