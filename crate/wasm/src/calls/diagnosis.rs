//! Why a learner fails.

calls! {
    _engine;

    diagnosisReady(ready: bool) -> bool { ready }
}
