// A histogram with any operator. `swap.wgsl` or `lock.wgsl` says how a lane gets at a bin.
//
// Waiting is a step like any other. So a holder goes on while its neighbours wait, even where lanes
// run in lockstep, and a lane that waits for too long is paused rather than left to spin.

const FETCHING = 0u;
const ACQUIRING = 1u;
const READING = 2u;
const COMBINING = 3u;

struct Task {
    done: u32,
    index: u32,
    phase: u32,
    bin: u32,
    // The word that was in the bin's lock before this lane took it.
    version: u32,
    machine: Machine,
}

fn start(id: u32) -> Task {
    return Task(0u, id, FETCHING, 0u, 0u, Machine());
}

fn take_up(task: ptr<function, Task>) {
    if atomicLoad(&status[FAILED_IN]) != 0u {
        if (*task).phase >= READING {
            release((*task).bin, (*task).version);
        }
        (*task).done = 1u;
    }
}

fn advance(pointer: ptr<function, Task>) {
    var task = *pointer;
    var machine = task.machine;
    if task.phase == FETCHING {
        let key = bitcast<u64>(keys_produce(keys_fetch(task.index), task.index)[0]);
        machine.right = input_produce(input_fetch(task.index), task.index);
        if !failed && key < u64(settings.count) {
            task.bin = task.index % settings.copies * settings.count + u32(key);
            task.phase = ACQUIRING;
        }
        task.index += settings.lanes;
    }
    var version = task.version;
    if task.phase == ACQUIRING && acquire(task.bin, &version) {
        task.version = version;
        task.phase = READING;
    }
    var held: Element = machine.left;
    if task.phase == READING && peek(task.bin, task.version, &held) {
        machine.left = held;
        machine.at = 0u;
        task.phase = COMBINING;
    }
    if task.phase == COMBINING && step(&machine) {
        if machine.trap != 0u {
            release(task.bin, task.version);
            fail_on(machine.left, machine.right, machine.trap);
        } else {
            let stored = commit(task.bin, task.version, machine.left, machine.result);
            task.phase = select(READING, FETCHING, stored);
        }
    }
    task.done = u32(failed || (task.phase == FETCHING && task.index >= settings.length));
    task.machine = machine;
    *pointer = task;
}
