use alloc::string::{String, ToString};

/// A count with commas between the thousands, for messages.
pub fn grouped(count: impl TryInto<u64>) -> String {
    let mut text = count.try_into().unwrap_or(u64::MAX).to_string();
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
