//! Questions, and the marking of answers.

calls! {
    _engine;

    homeworkReady(ready: bool) -> bool { ready }
}
