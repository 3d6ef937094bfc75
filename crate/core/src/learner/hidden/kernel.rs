//! The inner loops of the forward-backward pass, on four lanes of `f32`. Every sum has a fixed order.
//!
//! `ROWS` and `COLUMNS` count a matrix's quads where they are few and known when compiling, and are else both 0.

use alloc::vec::Vec;
use wide::f32x4;

/// Four numbers of a vector. Vectors are padded with zeros to whole quads.
pub type Quad = [f32; 4];

#[inline(always)]
fn lanes(quad: &Quad) -> f32x4 {
    f32x4::new(*quad)
}

#[inline(always)]
pub fn sum(vector: &[Quad]) -> f32 {
    let quad = vector[1..].iter().fold(lanes(&vector[0]), |sum, quad| sum + lanes(quad)).to_array();
    (quad[0] + quad[2]) + (quad[1] + quad[3])
}

/// `product = left ⊙ right * factor`.
#[inline(always)]
pub fn times(product: &mut [Quad], left: &[Quad], right: &[Quad], factor: f32) {
    for ((product, left), right) in product.iter_mut().zip(left).zip(right) {
        *product = (lanes(left) * lanes(right) * f32x4::splat(factor)).to_array();
    }
}

/// `target += factor * source`.
#[inline(always)]
pub fn add_scaled(target: &mut [Quad], factor: f32, source: &[Quad]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = (lanes(target) + f32x4::splat(factor) * lanes(source)).to_array();
    }
}

/// The entries of a long vector that are large enough to matter, each with its place. Most beliefs rule
/// out most states, and a product can skip their rows.
pub struct ActiveEntries {
    list: Vec<(u32, f32)>,
    count: usize,
}

impl ActiveEntries {
    pub fn new(quads: usize) -> Self {
        Self { list: alloc::vec![(0, 0.0); 4 * quads], count: 0 }
    }

    /// Short vectors are used whole. Returns the number of rows that a product will use.
    #[inline(always)]
    pub fn gather<const ROWS: usize>(&mut self, vector: &[Quad], least: f32) -> usize {
        if ROWS > 0 {
            return 4 * ROWS;
        }
        let mut count = 0;
        for (place, &value) in vector.as_flattened().iter().enumerate() {
            self.list[count] = (place as u32, value);
            count += usize::from(value > least);
        }
        self.count = count;
        count
    }

    /// `product = vector * matrix`, for the vector last gathered.
    #[inline(always)]
    pub fn multiply<const ROWS: usize, const COLUMNS: usize>(
        &self,
        vector: &[Quad],
        matrix: &[Quad],
        product: &mut [Quad],
    ) {
        if ROWS == 0 {
            return self.by_tiles(product.len(), &mut Product { matrix, product });
        }
        let (vector, matrix) = (&vector[..ROWS], &matrix[..4 * ROWS * COLUMNS]);
        for column in 0..COLUMNS {
            let term = |quad: usize, lane: usize| {
                f32x4::splat(vector[quad][lane]) * lanes(&matrix[(4 * quad + lane) * COLUMNS + column])
            };
            let four_rows = |quad| (term(quad, 0) + term(quad, 1)) + (term(quad, 2) + term(quad, 3));
            product[column] = (1..ROWS).fold(four_rows(0), |sum, quad| sum + four_rows(quad)).to_array();
        }
    }

    /// `matrix += leftᵀ right`, for the `left` last gathered.
    #[inline(always)]
    pub fn add_outer<const ROWS: usize, const COLUMNS: usize>(
        &self,
        left: &[Quad],
        right: &[Quad],
        matrix: &mut [Quad],
    ) {
        if ROWS == 0 {
            return self.by_tiles(right.len(), &mut Outer { right, matrix });
        }
        let rows = matrix[..4 * ROWS * COLUMNS].chunks_exact_mut(COLUMNS);
        for (row, &weight) in rows.zip(left[..ROWS].as_flattened()) {
            add_scaled(row, weight, &right[..COLUMNS]);
        }
    }

    /// Works through the columns in tiles that fit the registers.
    #[inline(always)]
    fn by_tiles(&self, width: usize, job: &mut impl Tiled) {
        let (entries, mut first) = (&self.list[..self.count], 0);
        while first < width {
            first += match width - first {
                1 => job.tile::<1>(entries, first, width),
                2 => job.tile::<2>(entries, first, width),
                3 => job.tile::<3>(entries, first, width),
                4 => job.tile::<4>(entries, first, width),
                5 | 9 | 10 => job.tile::<5>(entries, first, width),
                6 | 7 => job.tile::<6>(entries, first, width),
                _ => job.tile::<8>(entries, first, width),
            };
        }
    }
}

trait Tiled {
    /// Does `QUADS` columns from `first` on, in a matrix `width` quads wide, and returns `QUADS`.
    fn tile<const QUADS: usize>(&mut self, entries: &[(u32, f32)], first: usize, width: usize) -> usize;
}

struct Product<'data> {
    matrix: &'data [Quad],
    product: &'data mut [Quad],
}

impl Tiled for Product<'_> {
    #[inline]
    fn tile<const QUADS: usize>(&mut self, entries: &[(u32, f32)], first: usize, width: usize) -> usize {
        let (mut sums, matrix) = ([[0.0; 4]; QUADS], &self.matrix[first..]);
        for &(row, weight) in entries {
            add_scaled(&mut sums, weight, &matrix[(row as usize).wrapping_mul(width)..][..QUADS]);
        }
        self.product[first..][..QUADS].copy_from_slice(&sums);
        QUADS
    }
}

struct Outer<'data> {
    right: &'data [Quad],
    matrix: &'data mut [Quad],
}

impl Tiled for Outer<'_> {
    #[inline]
    fn tile<const QUADS: usize>(&mut self, entries: &[(u32, f32)], first: usize, width: usize) -> usize {
        let right: [Quad; QUADS] = core::array::from_fn(|quad| self.right[first + quad]);
        let matrix = &mut self.matrix[first..];
        for &(row, weight) in entries {
            add_scaled(&mut matrix[(row as usize).wrapping_mul(width)..][..QUADS], weight, &right);
        }
        QUADS
    }
}
