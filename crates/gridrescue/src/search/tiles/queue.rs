//! The tiles that wait to be settled, the most urgent first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tiling::{LineSet, TileId, Tiling};
use crate::error::Stop;
use crate::search::bucket_queue::sortable;
use crate::terrain::memory::untouched;

/// A tile in which some labels have fallen, so that the steps from their cells must be relaxed.
#[derive(Clone, Copy)]
pub(super) struct PendingTile {
    pub tile: TileId,
    /// The rows and the columns of those cells.
    pub pending: [LineSet; 2],
    /// The least priority among them.
    pub priority: f64,
}

/// A binary heap in which the tasks for one tile merge.
#[derive(Default)]
pub(super) struct TileQueue {
    /// An entry is out of date unless its tile still waits with that rank.
    heap: BinaryHeap<Reverse<(i64, TileId)>>,
    /// For each tile, its rank and its pending lines. It waits if there are any.
    waiting: Vec<(i64, [LineSet; 2])>,
    tiles_per_row: usize,
}

impl TileQueue {
    /// Empties the queue, in the time that it took to fill, and makes room for `tiling`.
    pub fn reset(&mut self, tiling: Tiling) -> Result<(), Stop> {
        for Reverse((_, tile)) in self.heap.drain() {
            self.waiting[index(tile, self.tiles_per_row)].1 = [0; 2];
        }
        self.tiles_per_row = tiling.cols as usize;
        let tiles = tiling.rows as usize * self.tiles_per_row;
        if self.waiting.len() < tiles {
            self.waiting = untouched(tiles)?;
        }
        Ok(())
    }

    /// At least the number of tiles that wait.
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    pub fn push(&mut self, task: PendingTile) -> Result<(), Stop> {
        let (rank, pending) = &mut self.waiting[index(task.tile, self.tiles_per_row)];
        let new_rank = sortable(task.priority.to_bits() as i64);
        if *pending == [0; 2] || new_rank < *rank {
            self.heap.try_reserve(1)?;
            self.heap.push(Reverse((new_rank, task.tile)));
            *rank = new_rank;
        }
        *pending = [pending[0] | task.pending[0], pending[1] | task.pending[1]];
        Ok(())
    }

    pub fn pop(&mut self) -> Option<PendingTile> {
        loop {
            let Reverse((rank, tile)) = self.heap.pop()?;
            let waiting = &mut self.waiting[index(tile, self.tiles_per_row)];
            if waiting.0 == rank && waiting.1 != [0; 2] {
                let priority = f64::from_bits(sortable(rank) as u64);
                return Some(PendingTile {
                    tile,
                    pending: std::mem::take(&mut waiting.1),
                    priority,
                });
            }
        }
    }
}

fn index(TileId(row, col): TileId, tiles_per_row: usize) -> usize {
    row as usize * tiles_per_row + col as usize
}
