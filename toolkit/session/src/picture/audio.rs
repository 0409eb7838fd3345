//! Sounds.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Flaw, flaw};
use crate::data::Data;

const MAX_CHANNELS: usize = 32;

pub(super) fn wav(data: &Data, sample_rate: u32) -> Result<Vec<u8>, Flaw> {
    let rows = if let Data::Sequence(rows) = data { rows } else { std::slice::from_ref(data) };
    let channels = rows.iter().map(|row| match row {
        Data::Floats(samples) => Ok(samples),
        _ => Err(Flaw::Type),
    });
    let channels = channels.collect::<Result<Vec<_>, _>>()?;
    if !(1..=MAX_CHANNELS).contains(&channels.len()) {
        return flaw(format!("a sound has 1 to {MAX_CHANNELS} channels, not {}", channels.len()));
    }
    let length = channels[0].len();
    if let Some(index) = channels.iter().position(|channel| channel.len() != length) {
        let own = channels[index].len();
        return flaw(format!("channel {index} has {own} samples, but channel 0 has {length}"));
    }
    let (sample_format, count) = (SampleFormat::Int, channels.len() as u16);
    let format = WavSpec { channels: count, sample_rate, bits_per_sample: 16, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, format)?;
    for index in 0..length {
        for channel in &channels {
            writer.write_sample((channel[index] * 32768.0).round() as i16)?;
        }
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
