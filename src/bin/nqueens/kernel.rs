//! `--kernel` and `--gpu`, and what is said about a GPU.

use clap::Args;
use n_queens::support::{find_gpu, parse_whole, plural};
use n_queens::{GpuUse, Kernel};

use crate::exit::{self, Exit, Result};
use crate::options::{Remarks, one_of, percent};

#[derive(Args, Clone, Copy)]
pub struct KernelOptions {
    /// Which vector instructions to use, or gpu; an audit's auto takes those that the journals have used least
    #[arg(long, default_value_t, value_parser = one_of(Kernel::ALL, Kernel::name), ignore_case = true)]
    pub kernel: Kernel,
    /// Count on GPU number K, from 0; a wrong K lists the devices
    #[arg(long, value_name = "K", value_parser = parse_whole::<usize>)]
    pub gpu: Option<usize>,
}

impl KernelOptions {
    /// Refuses options that contradict each other, and says so if the device is not a real one.
    pub fn check(self) -> Result {
        match (self.kernel, self.gpu) {
            (Kernel::Gpu, _) | (Kernel::Auto, Some(_)) => {
                if let Some(device) = find_gpu(self.gpu).ok().filter(|device| device.is_software) {
                    exit::say(&format!(
                        "warning: {} is a software device, and far slower than --kernel auto",
                        device.name
                    ));
                }
                Ok(())
            }
            (kernel, Some(_)) => Err(Exit::refused(format!("--gpu cannot go with --kernel {kernel}"))),
            (_, None) => Ok(()),
        }
    }
}

/// Says how far the GPU's work has been checked.
pub fn remark_on(GpuUse { device, units, recounted, failure, .. }: &GpuUse, remarks: Remarks) {
    failure.iter().for_each(|failure| exit::say(&format!("warning: the processor did the rest, since {failure}")));
    remarks.say(match units {
        0 => format!("no unit suited {device}, so the processor counted them"),
        _ => format!(
            "{device} counted {}, and the processor has confirmed {recounted} of them ({})",
            plural(*units, "unit"),
            percent(*recounted as f64 / *units as f64)
        ),
    });
}

/// Call this before any thread starts. On a machine without a desktop, the layer with which Mesa sorts the devices
/// prints an error about that. The count sorts them itself.
pub fn silence_mesa() {
    if cfg!(all(feature = "gpu", target_os = "linux")) && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet that could read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
