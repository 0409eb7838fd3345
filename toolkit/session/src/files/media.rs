//! Images and sounds.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use png::{ColorType, Transformations};

use super::tensor::{Element, Tensor};
use super::{Cause, cause};

/// No stream of deflate expands by more than this.
const MAX_INFLATION: u64 = 1032;
const MAX_PIXELS: u64 = 1 << 27;

/// Rows of ARGB, from a PNG file.
pub(super) fn image(bytes: &[u8]) -> Result<Tensor<'static>, Cause> {
    let wrong = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => Cause("it ends in the middle of the image".into()),
        _ => Cause(format!("it is not a valid PNG image: {error}")),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(wrong)?;
    let (width, height) = (u64::from(header.width), u64::from(header.height));
    if width * height > MAX_PIXELS {
        return cause(format!("it claims {width} by {height} pixels, which is too many"));
    }
    if width * height * header.bits_per_pixel() as u64 / 8 > MAX_INFLATION * bytes.len() as u64 {
        return cause(format!(
            "it claims {width} by {height} pixels, but is too short to hold them"
        ));
    }
    let mut reader = decoder.read_info().map_err(wrong)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(wrong)?;
    let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
    let little_endian = pixels.flat_map(|pixel| match (frame.color_type, pixel) {
        (ColorType::Rgba, &[r, g, b, a]) => [b, g, r, a],
        (ColorType::Rgb, &[r, g, b]) => [b, g, r, u8::MAX],
        (_, grey) => [grey[0], grey[0], grey[0], *grey.get(1).unwrap_or(&u8::MAX)],
    });
    let shape = vec![frame.height.into(), frame.width.into()];
    Ok(Tensor::new(Element::U32, shape, little_endian.collect()))
}

/// A row of floats for each channel, from a WAV file.
pub(super) fn audio(bytes: &[u8]) -> Result<Tensor<'static>, Cause> {
    let wrong = |error: hound::Error| match error {
        hound::Error::IoError(_) => Cause("it ends in the middle of the sound".into()),
        _ => Cause(format!("it is not a valid WAV sound: {error}")),
    };
    let mut reader = WavReader::new(bytes).map_err(wrong)?;
    let (format, claimed) = (reader.spec(), reader.len());
    if u64::from(claimed) * u64::from(format.bits_per_sample / 8) > bytes.len() as u64 {
        return cause(format!("it claims {claimed} samples, but is too short to hold them"));
    }
    let full_scale = 2_f64.powi(i32::from(format.bits_per_sample) - 1);
    let samples: Result<Vec<f64>, _> = match format.sample_format {
        SampleFormat::Float => reader.samples::<f32>().map(|it| it.map(f64::from)).collect(),
        SampleFormat::Int => {
            reader.samples::<i32>().map(|it| it.map(|it| f64::from(it) / full_scale)).collect()
        }
    };
    let data = samples.map_err(wrong)?.into_iter().flat_map(f64::to_le_bytes).collect();
    let shape = vec![format.channels.into(), reader.duration().into()];
    let mut tensor = Tensor::new(Element::F64, shape, data);
    tensor.is_column_major = true;
    Ok(tensor)
}
