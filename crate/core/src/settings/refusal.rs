use alloc::string::{String, ToString};
use core::fmt;

/// Why something will not be done, in a sentence for the user that names the cause and what is allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl core::error::Error for Refusal {}

/// Builds a [`Refusal`] from the arguments of `format!`.
#[macro_export]
macro_rules! refusal {
    ($($message:tt)*) => { $crate::settings::Refusal($crate::__format!($($message)*)) };
}

/// A count with commas between the thousands, for messages.
pub fn grouped(count: u64) -> String {
    let mut text = count.to_string();
    for position in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(position, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_are_grouped_in_thousands() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_000_000].map(super::grouped),
            ["0", "999", "1,000", "123,456", "1,000,000"]
        );
    }
}
