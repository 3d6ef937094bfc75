/// Declares a struct of settings. A field gives its key, type and default, then its control. It needs a doc
/// comment, which is also its help text.
///
/// Further structs may extend the first. They have its fields as well as their own, may change its defaults,
/// and convert into it.
///
/// ```
/// # use psr_core as psr;
/// use psr::settings::{Setting, Settings};
///
/// psr::settings! {
///     /// Counts with a prior.
///     pub struct Counting {
///         /// What each count starts at.
///         prior: f64 = 1.0 => Setting::real("Prior", [0.0, 10.0]).symbol("α"),
///     }
///
///     /// The same, with old counts fading.
///     pub struct Fading {
///         /// How many steps a count lasts.
///         memory: Option<usize> = None => Setting::optional("Steps remembered", [1, 1000], "all"),
///     } extends Counting { prior: 0.5 }
/// }
///
/// let mut fading = Fading::default();
/// fading.set("", "memory", "200")?;
/// assert_eq!(fading, Fading { prior: 0.5, memory: Some(200) });
/// assert!(Counting { prior: f64::NAN }.validate("").is_err());
/// # Ok::<(), psr_core::settings::SettingError>(())
/// ```
#[macro_export]
macro_rules! settings {
    (
        $(#[$about:meta])* $visibility:vis struct $name:ident $fields:tt
        $($(#[$more:meta])* pub struct $variant:ident $own:tt extends $base:ident $defaults:tt)*
    ) => {
        $crate::settings!(@struct [$(#[$about])*] $visibility $name $fields);
        $crate::settings!(@default $name $fields);
        $($crate::settings!(@variant [$(#[$more])*] $variant $own $base $fields $defaults);)*
    };
    (@default $name:ident { $($(#[$help:meta])* $key:ident: $type:ty = $default:expr => $control:expr),* $(,)? }) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default),* }
            }
        }
    };
    (
        @variant $about:tt $name:ident
        { $($(#[doc = $help:expr])+ $key:ident: $type:ty = $default:expr => $control:expr),* $(,)? }
        $base:ident
        { $($(#[doc = $base_help:expr])+ $shared:ident: $base_type:ty = $base_default:expr => $base_control:expr),* $(,)? }
        { $($changed:ident: $value:expr),* $(,)? }
    ) => {
        $crate::settings!(@struct $about pub $name {
            $($(#[doc = $base_help])+ $shared: $base_type = $base_default => $base_control,)*
            $($(#[doc = $help])+ $key: $type = $default => $control,)*
        });
        impl Default for $name {
            fn default() -> Self {
                let base = $base { $($changed: $value,)* ..Default::default() };
                Self { $($shared: base.$shared,)* $($key: $default,)* }
            }
        }
        impl From<$name> for $base {
            fn from(variant: $name) -> Self {
                Self { $($shared: variant.$shared),* }
            }
        }
    };
    (
        @struct [$($about:tt)*] $visibility:vis $name:ident
        { $($(#[doc = $help:expr])+ $key:ident: $type:ty = $default:expr => $control:expr),* $(,)? }
    ) => {
        $($about)*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $key: $type,)*
        }
        impl $crate::settings::Settings for $name {
            fn entries(&self) -> $crate::__alloc::vec::Vec<($crate::settings::Setting, $crate::__alloc::string::String)> {
                $crate::settings::Setting::with_values(&[$((
                    const { $control.declared(stringify!($key), concat!($($help),+)) },
                    &self.$key,
                )),*])
            }
            fn field(&mut self, key: &str) -> Option<&mut dyn $crate::settings::Value> {
                match key {
                    $(stringify!($key) => Some(&mut self.$key),)*
                    _ => None,
                }
            }
        }
    };
}

/// Declares an enum that a setting can take, with the word that a link has for each variant.
#[macro_export]
macro_rules! choice {
    ($(#[$about:meta])* $visibility:vis enum $name:ident { $($(#[$help:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$help])* $variant,)+
        }
        impl $crate::settings::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];
        }
    };
}
