//! Enums that users pick by name. `strum` derives their names, and reads them in any letter case. Also the
//! plural of a noun, for reports.

pub(crate) use strum::{Display, EnumString, VariantArray, VariantNames};

/// Gives such an enum the list `ALL`, the method `name`, `unknown`, which is the error for any other name, and
/// `Serialize`.
///
/// Programs call `ALL` and `name` without importing a trait, so they cannot be `strum`'s own.
macro_rules! name_methods {
    ($kind:ident, $what:literal) => {
        impl $kind {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &'static [$kind] = <$kind as strum::VariantArray>::VARIANTS;

            /// The name on the command line and in reports.
            pub const fn name(self) -> &'static str {
                <$kind as strum::VariantNames>::VARIANTS[self as usize]
            }

            fn unknown(name: &str) -> crate::Error {
                let names = <$kind as strum::VariantNames>::VARIANTS.join(", ");
                crate::Error::argument(format!("there is no {} {name:?}: use one of {names}", $what))
            }
        }

        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

pub(crate) use name_methods;

/// A count and its noun.
pub fn plural<T: std::fmt::Display + PartialEq + From<u8>>(count: T, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1.into() { "" } else { "s" })
}
