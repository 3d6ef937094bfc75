//! The worked examples of the lessons.

calls! {
    _engine;

    workedReady(ready: bool) -> bool { ready }
}
