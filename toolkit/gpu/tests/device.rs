//! Kernels on a real adapter. Without one these tests fail.

use std::sync::LazyLock;

use frontdoor_gpu::{Access, Device, Error, Kernel, Want};

static DEVICE: LazyLock<Device> = LazyLock::new(|| Device::open(Want::Any).unwrap());

/// Adds `step` and its own index to each word.
static ADD: LazyLock<Kernel> = LazyLock::new(|| {
    let wgsl = "
        @group(0) @binding(0) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(WORKGROUP_SIZE)
        fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
            let lane = lane_index(id, groups);
            if lane < dispatch.lanes { words[lane] += dispatch.step + lane; }
        }";
    DEVICE.kernel("add", wgsl, &[Access::Write]).unwrap()
});

#[test]
fn writes_and_dispatches_happen_in_order() {
    let buffer = DEVICE.buffer(4, &[1, 2]).unwrap();
    let mut commands = DEVICE.commands();
    commands.dispatch(&ADD, &[&buffer], 3, 10);
    commands.write(&buffer, 1, &[500]);
    commands.dispatch(&ADD, &[&buffer], 2, 100);
    commands.dispatch(&ADD, &[&buffer], 0, 7);
    let read = commands.finish(&[(&buffer, 0..4), (&buffer, 2..2), (&buffer, 1..2)]).unwrap();
    assert_eq!(read, [vec![111, 601, 12, 0], vec![], vec![601]]);
}

#[test]
fn threads_share_a_device_for_thousands_of_dispatches() {
    std::thread::scope(|scope| {
        for start in 0..4 {
            scope.spawn(move || {
                let buffer = DEVICE.buffer(1, &[start]).unwrap();
                for round in 1..=10 {
                    let mut commands = DEVICE.commands();
                    (1..=200).for_each(|step| commands.dispatch(&ADD, &[&buffer], 1, step));
                    let read = commands.finish(&[(&buffer, 0..1)]).unwrap();
                    assert_eq!(read, [[start + round * 20_100]]);
                }
            });
        }
    });
}

#[test]
fn a_grid_too_long_for_one_row_reaches_each_lane_once() {
    let lanes = 65_536 * 64 + 5;
    let buffer = DEVICE.buffer(lanes as usize, &[]).unwrap();
    let mut commands = DEVICE.commands();
    commands.dispatch(&ADD, &[&buffer], lanes, 1);
    let read = commands.finish(&[(&buffer, 0..lanes as usize)]).unwrap();
    assert!(read[0].iter().copied().eq(1..=lanes));
}

#[test]
fn mistakes_are_errors_and_leave_the_device_usable() {
    let error = DEVICE.kernel("broken", "fn main() { nonsense(); }", &[]).unwrap_err();
    assert!(error.is_bug() && error.to_string().contains("nonsense"), "{error}");
    let error = DEVICE.buffer(DEVICE.largest_binding() + 1, &[]).unwrap_err();
    assert!(matches!(error, Error::TooLarge { .. }));

    let buffer = DEVICE.buffer(1, &[9]).unwrap();
    let error = DEVICE.commands().finish(&[(&buffer, 0..2)]).unwrap_err();
    assert!(matches!(error, Error::OutOfRange { .. }));
    let mut commands = DEVICE.commands();
    commands.dispatch(&ADD, &[], 1, 0);
    assert!(matches!(commands.finish(&[(&buffer, 0..1)]), Err(Error::Rejected(_))));
    assert_eq!(DEVICE.commands().finish(&[(&buffer, 0..1)]).unwrap(), [[9]]);
}
