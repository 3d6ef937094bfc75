/// Evaluates the body with `size` as a constant where that is small, so that the compiler unrolls the loops
/// over it. In a small model, running those loops would take longer than the arithmetic in them.
macro_rules! unrolled {
    ($size:ident = $value:expr => $body:expr) => {
        unrolled!($size = $value, in 2 3 4 5 6 7 8 => $body)
    };
    ($size:ident = $value:expr, in $($constant:literal)* => $body:expr) => {
        match $value {
            $($constant => { let $size: usize = $constant; $body })*
            $size => $body,
        }
    };
}

pub(crate) use unrolled;
