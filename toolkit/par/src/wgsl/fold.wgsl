// Folds runs of elements, a lane to a run. This merges a histogram's copies, and builds reductions
// and scans from operators with loops, which cannot pause in the middle of a tile.

struct Task {
    done: u32,
    fold: u32,
    // How many elements of the run have been combined.
    taken: u32,
    running: u32,
    machine: Machine,
}

fn start(id: u32) -> Task {
    return Task(0u, id, 0u, 0u, Machine());
}

fn take_up(task: ptr<function, Task>) {
    (*task).done = u32(atomicLoad(&status[FAILED_IN]) != 0u);
}

fn advance(task: ptr<function, Task>) {
    let fold = (*task).fold;
    let index = fold * settings.spacing + (*task).taken * settings.stride;
    var machine = (*task).machine;
    if (*task).running == 0u {
        if (*task).taken > 0u {
            machine.left = machine.result;
        } else if settings.mode == EVERY_PREFIX && fold > 0u {
            machine.left = carries_load(fold - 1u);
        } else {
            machine.left = neutral();
        }
        machine.right = input_load(index);
        machine.at = 0u;
        (*task).running = 1u;
    }
    if step(&machine) {
        (*task).running = 0u;
        (*task).taken++;
        let is_last = (*task).taken == settings.run || index + settings.stride >= settings.length;
        if machine.trap != 0u {
            fail_on(machine.left, machine.right, machine.trap);
        } else if is_last || settings.mode == EVERY_PREFIX {
            output_store(select(fold, index, settings.mode == EVERY_PREFIX), machine.result);
        }
        if is_last {
            (*task).taken = 0u;
            (*task).fold += settings.lanes;
        }
        (*task).done = u32(failed || (*task).fold >= settings.count);
    }
    (*task).machine = machine;
}

fn put_down() {}
