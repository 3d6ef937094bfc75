// The interpreter's bindings need this symbol as they load, and Safari lacks it.
if (!Symbol.dispose) Object.assign(Symbol, { dispose: Symbol("dispose") });
