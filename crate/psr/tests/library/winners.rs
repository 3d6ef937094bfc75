//! Who won, and whether by more than chance.
