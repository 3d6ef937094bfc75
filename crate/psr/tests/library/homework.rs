//! Questions, and the marking of answers.
