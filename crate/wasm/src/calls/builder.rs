//! Worlds that are painted as a maze, or drawn as states and arrows.

calls! {
    _engine;

    builderReady(ready: bool) -> bool { ready }
}
