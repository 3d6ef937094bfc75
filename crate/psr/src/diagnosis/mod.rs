//! Why a learner fails.
