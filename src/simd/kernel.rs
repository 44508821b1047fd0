//! The choice of an instruction set, at run time.

use super::portable::Portable;
use crate::error::{Error, Result};
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};

/// The instruction set of the inner loops. Every kernel gives the same answers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that the processor has. A long count takes a GPU if a trial shows that to be faster.
    #[default]
    Auto,
    /// AVX-512 with VPOPCNTDQ and BITALG: Intel from Ice Lake, AMD from Zen 4.
    Avx512,
    /// AVX2 with BMI2.
    Avx2,
    /// NEON, on 64-bit Arm.
    Neon,
    /// Plain code for any processor.
    Scalar,
    /// A GPU, for counts and audits of an empty board by the scheme `colours-2`. It needs the Cargo feature `gpu`.
    Gpu,
}

name_methods!(Kernel, "kernel");

impl Kernel {
    /// The one that `Auto` stands for on this processor.
    pub fn fastest() -> Self {
        Backend::best().kernel()
    }

    /// Whether the processor itself can run the kernel, which never holds for `Gpu`.
    pub fn is_available(self) -> bool {
        self.detect().is_some()
    }

    /// What the processor runs during a count with this kernel.
    pub(crate) fn backend_of_count(self) -> Result<Backend> {
        if self == Kernel::Gpu { Ok(Backend::best()) } else { self.backend() }
    }

    pub(crate) fn backend(self) -> Result<Backend> {
        self.detect().ok_or_else(|| {
            let usable: Vec<_> = Self::ALL.iter().filter(|each| each.is_available()).map(|each| each.name()).collect();
            Error::argument(format!("this processor cannot run the {self} kernel: use one of {}", usable.join(", ")))
        })
    }

    fn detect(self) -> Option<Backend> {
        match self {
            Kernel::Auto => Some(Backend::best()),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => super::avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => super::avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon => super::neon::Neon::detect().map(Backend::Neon),
            Kernel::Scalar => Some(Backend::Scalar(Portable)),
            _ => None,
        }
    }
}

/// A kernel that this processor can run.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(super::neon::Neon),
    Scalar(Portable<2>),
    /// Plain integers with as many lanes as AVX-512, so that code for that width is tested on every machine.
    #[cfg(test)]
    Wide(Portable<8>),
}

impl Backend {
    pub(crate) fn best() -> Self {
        let vector = [Kernel::Avx512, Kernel::Avx2, Kernel::Neon].into_iter().find_map(Kernel::detect);
        vector.unwrap_or(Backend::Scalar(Portable))
    }

    pub(crate) fn kernel(self) -> Kernel {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => Kernel::Avx512,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => Kernel::Avx2,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(_) => Kernel::Neon,
            _ => Kernel::Scalar,
        }
    }

    #[cfg(test)]
    pub(crate) fn all() -> Vec<Self> {
        Kernel::ALL[1..].iter().filter_map(|kernel| kernel.detect()).chain([Backend::Wide(Portable)]).collect()
    }
}

/// Evaluates the body with `$simd` bound to the backend's [`Simd`](super::vector::Simd), compiled for its instructions.
macro_rules! with_simd {
    (@run $simd:ident, $body:expr) => {
        $crate::simd::vector::Simd::run(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
    ($backend:expr, |$simd:ident| $body:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::kernel::Backend::Avx512($simd) => $crate::simd::kernel::with_simd!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::kernel::Backend::Avx2($simd) => $crate::simd::kernel::with_simd!(@run $simd, $body),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::simd::kernel::Backend::Neon($simd) => $crate::simd::kernel::with_simd!(@run $simd, $body),
            $crate::simd::kernel::Backend::Scalar($simd) => $crate::simd::kernel::with_simd!(@run $simd, $body),
            #[cfg(test)]
            $crate::simd::kernel::Backend::Wide($simd) => $crate::simd::kernel::with_simd!(@run $simd, $body),
        }
    };
}

pub(crate) use with_simd;
