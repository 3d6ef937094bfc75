//! The library, through its public names.

mod builder;
mod calibration;
mod concepts;
mod count_learners;
mod diagnosis;
mod every_learner;
mod explanations;
mod explore;
mod extending;
mod external;
mod findings;
mod fitting;
mod generated;
mod gradient_learners;
mod hidden_state_learners;
mod holdout;
mod homework;
mod lessons;
mod links;
mod long_runs;
mod missing;
mod planning;
mod rewards;
mod scores;
mod scoring;
mod support;
mod table_1;
#[path = "../validity/mod.rs"]
mod validity;
mod winners;
mod worked;
