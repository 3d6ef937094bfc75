//! The worked examples of the lessons.
