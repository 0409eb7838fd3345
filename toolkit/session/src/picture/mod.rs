//! Files that are made of values: images, plots, animations and sounds.

mod audio;
mod image;
mod plot;

use crate::Failure;
use crate::data::Data;

/// A kind of [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// PNG.
    Image,
    /// SVG.
    Plot,
    /// Animated GIF.
    Video,
    /// WAV.
    Audio,
}

/// The contents of a file.
#[derive(Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its kind.
    pub medium: Medium,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

/// How to make a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    medium: Medium,
    /// Frames or samples a second.
    pub(crate) rate: u32,
}

/// Why data makes no picture.
enum Flaw {
    /// Its type is wrong.
    Type,
    Other(String),
}

impl Medium {
    const ALL: [Self; 4] = [Self::Image, Self::Plot, Self::Video, Self::Audio];

    fn extension(self) -> &'static str {
        match self {
            Self::Image => "png",
            Self::Plot => "svg",
            Self::Video => "gif",
            Self::Audio => "wav",
        }
    }

    /// The name of the option that sets its rate, and the greatest value.
    pub(crate) fn option(self) -> Option<(&'static str, u32)> {
        match self {
            Self::Image | Self::Plot => None,
            Self::Video => Some(("fps", 50)),
            Self::Audio => Some(("rate", 384_000)),
        }
    }
}

impl Picture {
    /// A name that comes from its contents, so that writing it never changes what an older document
    /// shows.
    pub fn file_name(&self) -> String {
        let mut hasher = siphasher::sip::SipHasher13::new();
        std::hash::Hasher::write(&mut hasher, &self.bytes);
        format!("{:016x}.{}", std::hash::Hasher::finish(&hasher), self.medium.extension())
    }

    /// Whether [`file_name`](Self::file_name) could have given this.
    pub fn is_file_name(name: &str) -> bool {
        name.split_once('.').is_some_and(|(hash, extension)| {
            hash.len() == 16
                && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
                && Medium::ALL.iter().any(|medium| medium.extension() == extension)
        })
    }
}

impl Drawing {
    pub(crate) fn new(medium: Medium) -> Self {
        Self { medium, rate: if medium == Medium::Audio { 44_100 } else { 25 } }
    }

    /// `ty` is the type of the data, in its language's words.
    pub(crate) fn draw(&self, data: &Data, ty: &str) -> Result<Picture, Failure> {
        let bytes = match self.medium {
            Medium::Image => image::png(data),
            Medium::Plot => plot::svg(data),
            Medium::Video => image::gif(data, self.rate),
            Medium::Audio => audio::wav(data, self.rate),
        };
        match bytes {
            Ok(bytes) => Ok(Picture { medium: self.medium, bytes }),
            Err(Flaw::Type) => Err(self.refuse(ty)),
            Err(Flaw::Other(reason)) => Err(Failure::Unsuitable(reason)),
        }
    }

    pub(crate) fn refuse(&self, ty: &str) -> Failure {
        let needs = match self.medium {
            Medium::Image => "`:img` needs rows of grey floats or ARGB integers",
            Medium::Plot => {
                "`:plot2d` needs numbers, points, a pair of sequences, or several of those with names"
            }
            Medium::Video => "`:video` needs a sequence of images",
            Medium::Audio => "`:audio` needs a row of floats, or one for each channel",
        };
        Failure::Unsuitable(format!("{needs}, but this has the type {ty}"))
    }
}

impl<E: std::error::Error> From<E> for Flaw {
    fn from(error: E) -> Self {
        Self::Other(error.to_string())
    }
}

fn flaw<T>(reason: impl Into<String>) -> Result<T, Flaw> {
    Err(Flaw::Other(reason.into()))
}
