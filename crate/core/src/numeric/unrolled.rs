/// Evaluates the body with `size` as a constant where that is small, so that the compiler unrolls the loops
/// over it. In a small model, running those loops would take longer than the arithmetic in them.
///
/// With `out_of_line`, each size becomes a function of its own. That suits a long body: a browser optimises whole
/// functions, and runs slow code until it has.
macro_rules! unrolled {
    (out_of_line $size:ident = $value:expr => $body:expr) => {
        unrolled!(@match $size, $value, $crate::numeric::out_of_line(|| $body), 2 3 4 5 6 7 8)
    };
    ($size:ident = $value:expr => $body:expr) => {
        unrolled!(@match $size, $value, $body, 2 3 4 5 6 7 8)
    };
    ($size:ident = $value:expr, up to 16 => $body:expr) => {
        unrolled!(@match $size, $value, $body, 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    (@match $size:ident, $value:expr, $body:expr, $($constant:literal)*) => {
        match $value {
            $($constant => {
                #[expect(non_upper_case_globals, reason = "in the last arm the same name is a variable")]
                const $size: usize = $constant;
                $body
            })*
            $size => $body,
        }
    };
}

pub(crate) use unrolled;

#[inline(never)]
pub(crate) fn out_of_line(body: impl FnOnce()) {
    body();
}
