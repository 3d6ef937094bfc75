//! Links the module. The last crate must be optimised for speed, since its level is also that of link-time
//! optimisation. This empty one is last so that `psr-wasm` can be optimised for size.

use psr_wasm as _;
