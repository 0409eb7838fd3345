//! Finding adapters and ranking them.

use std::fmt;

/// Which adapters will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// The best there is, even if it is software.
    Any,
    /// A real GPU.
    Hardware,
}

/// What is behind an adapter, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AdapterKind {
    /// A GPU with its own memory.
    Discrete,
    /// A GPU that shares the host's memory.
    Integrated,
    /// A GPU seen through a hypervisor.
    Virtual,
    /// The driver does not say.
    Unknown,
    /// The CPU, standing in for a GPU.
    Software,
}

impl AdapterKind {
    /// Whether it is known to be a real GPU.
    pub fn is_hardware(self) -> bool {
        self < Self::Unknown
    }
}

impl fmt::Display for AdapterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Discrete => "discrete GPU",
            Self::Integrated => "integrated GPU",
            Self::Virtual => "virtual GPU",
            Self::Unknown => "unknown kind",
            Self::Software => "software",
        })
    }
}

/// A description of an adapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdapterInfo {
    /// What its driver calls it.
    pub name: String,
    /// What is behind it.
    pub kind: AdapterKind,
    /// The graphics API that reaches it.
    pub api: &'static str,
    /// The driver's name and version.
    pub driver: String,
}

/// This machine's adapters, best first.
pub fn adapters() -> Vec<AdapterInfo> {
    ranked().into_iter().map(|(info, _)| info).collect()
}

pub(crate) fn ranked() -> Vec<(AdapterInfo, wgpu::Adapter)> {
    // The default flags differ between debug and release builds, and load validation layers.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty().with_env(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let backends = wgpu::Backends::PRIMARY.with_env();
    let found = pollster::block_on(instance.enumerate_adapters(backends));
    let mut found: Vec<_> = found.into_iter().map(|it| (describe(it.get_info()), it)).collect();
    found.sort_by_key(|(info, _)| info.kind);
    found
}

fn describe(info: wgpu::AdapterInfo) -> AdapterInfo {
    let kind = match info.device_type {
        wgpu::DeviceType::DiscreteGpu => AdapterKind::Discrete,
        wgpu::DeviceType::IntegratedGpu => AdapterKind::Integrated,
        wgpu::DeviceType::VirtualGpu => AdapterKind::Virtual,
        wgpu::DeviceType::Other => AdapterKind::Unknown,
        wgpu::DeviceType::Cpu => AdapterKind::Software,
    };
    let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
    AdapterInfo { name: info.name, kind, api: info.backend.to_str(), driver }
}
