//! The BFS's queue: a ring buffer that can push without a branch.

/// First in, first out.
///
/// In a maze the processor cannot guess which neighbours are road, and each wrong guess costs more
/// than the step itself. So [`push_if`](Self::push_if) always writes, and only counts if asked to.
pub struct Queue<T> {
    /// Its length is a power of two, so a mask wraps `head` and `tail`.
    ring: Vec<T>,
    head: usize,
    tail: usize,
}

impl<T: Copy> Queue<T> {
    /// The most pushes between two pops: one for each neighbour.
    const BURST: usize = 4;

    pub fn new(first: T) -> Self {
        Self { ring: vec![first; 64], head: 0, tail: 1 }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.head == self.tail {
            return None;
        }
        if self.tail - self.head + Self::BURST > self.ring.len() {
            // With two copies side by side, every item is where the longer mask looks for it.
            self.ring = self.ring.repeat(2);
        }
        let item = self.ring[self.head & (self.ring.len() - 1)];
        self.head += 1;
        Some(item)
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        let slot = self.tail & (self.ring.len() - 1);
        self.ring[slot] = item;
        self.tail += usize::from(wanted);
    }
}
