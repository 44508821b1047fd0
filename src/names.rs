//! Enums that users pick by name.

/// Gives an enum `ALL`, `name`, `Display` and a `FromStr` that ignores letter case. Other spellings follow a `|`.
macro_rules! named {
    ($kind:ident, $what:literal, { $($variant:ident = $name:literal $(| $other:literal)*),* $(,)? }) => {
        impl $kind {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &'static [$kind] = &[$($kind::$variant),*];

            /// The name on the command line and in reports.
            pub const fn name(self) -> &'static str {
                match self {
                    $($kind::$variant => $name),*
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                let spellings = [$(($name, $kind::$variant) $(, ($other, $kind::$variant))*),*];
                spellings.into_iter().find(|each| each.0.eq_ignore_ascii_case(name)).map(|each| each.1).ok_or_else(|| {
                    crate::Error::Argument(format!("there is no {} {name:?}: use one of {}", $what, [$($name),*].join(", ")))
                })
            }
        }
    };
}

pub(crate) use named;
