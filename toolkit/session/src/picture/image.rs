//! Images and animations.

use super::{Flaw, flaw};
use crate::data::Data;

/// From 1, the slowest and best, to 30. It matters only to a frame of more than 256 colours.
const QUANTISER_SPEED: i32 = 10;

struct Image {
    width: usize,
    height: usize,
    /// Red, green, blue and alpha.
    pixels: Vec<[u8; 4]>,
}

impl Image {
    fn of(data: &Data) -> Result<Self, Flaw> {
        let Data::Sequence(rows) = data else { return Err(Flaw::Type) };
        let (mut pixels, mut width) = (Vec::new(), 0);
        for (index, row) in rows.iter().enumerate() {
            match row {
                Data::Floats(greys) => pixels.extend(greys.iter().map(|&it| grey(it))),
                Data::Ints(colours) => pixels.extend(colours.iter().map(|&it| argb(it))),
                _ => return Err(Flaw::Type),
            }
            let length = pixels.len() - index * width;
            if index > 0 && length != width {
                return flaw(format!("row {index} has {length} pixels, but row 0 has {width}"));
            }
            width = length;
        }
        if pixels.is_empty() {
            return flaw("the image has no pixels");
        }
        // Nobody wants an invisible image, so these must be RGB.
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        Ok(Self { width, height: rows.len(), pixels })
    }
}

fn grey(level: f64) -> [u8; 4] {
    let level = (level * 255.0).round() as u8;
    [level, level, level, u8::MAX]
}

fn argb(colour: i64) -> [u8; 4] {
    (colour as u32).rotate_left(8).to_be_bytes()
}

pub(super) fn png(data: &Data) -> Result<Vec<u8>, Flaw> {
    let (Image { width, height, pixels }, mut bytes) = (Image::of(data)?, Vec::new());
    let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let (colour, channels) = match is_opaque {
        true if pixels.iter().all(|&[r, g, b, _]| r == g && g == b) => {
            (png::ColorType::Grayscale, 1)
        }
        true => (png::ColorType::Rgb, 3),
        false => (png::ColorType::Rgba, 4),
    };
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&Vec::from_iter(pixels.iter().flat_map(|it| &it[..channels]).copied()))?;
    writer.finish()?;
    Ok(bytes)
}

pub(super) fn gif(data: &Data, frames_a_second: u32) -> Result<Vec<u8>, Flaw> {
    let Data::Sequence(frames) = data else { return Err(Flaw::Type) };
    let Some(first) = frames.first() else { return flaw("the video has no frames") };
    let Image { width, height, .. } = Image::of(first)?;
    let (Ok(columns), Ok(rows)) = (u16::try_from(width), u16::try_from(height)) else {
        return flaw(format!("a frame can be at most {} pixels across", u16::MAX));
    };
    let mut encoder = gif::Encoder::new(Vec::new(), columns, rows, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A delay is in whole hundredths of a second, so each makes up for the rounding of those before.
    let start =
        |index: u64| (100 * index + u64::from(frames_a_second / 2)) / u64::from(frames_a_second);
    for (index, frame) in (0..).zip(frames) {
        let mut image = Image::of(frame)?;
        if (image.width, image.height) != (width, height) {
            let size = format!("{} by {}", image.width, image.height);
            return flaw(format!("frame {index} is {size}, but frame 0 is {width} by {height}"));
        }
        let pixels = image.pixels.as_flattened_mut();
        let mut frame = gif::Frame::from_rgba_speed(columns, rows, pixels, QUANTISER_SPEED);
        frame.delay = (start(index + 1) - start(index)) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
