// Stores an array whose operator has loops. A lane takes its elements in rising order.

struct Task {
    done: u32,
    index: u32,
    // No element from here on matters: it is past the end, or past a failure.
    limit: u32,
    running: u32,
    machine: Machine,
}

fn start(id: u32) -> Task {
    return Task(0u, id, settings.length, 0u, Machine());
}

// An element below a failure must still finish, since it may fail too. One above must not, since it
// may never end.
fn take_up(task: ptr<function, Task>) {
    (*task).limit = min((*task).limit, lowest_failure());
    (*task).done = u32((*task).index >= (*task).limit);
}

fn advance(task: ptr<function, Task>) {
    let index = (*task).index;
    var machine = (*task).machine;
    if (*task).running == 0u {
        machine.at = 0u;
        machine.left = input_produce(input_fetch(index), index);
        (*task).running = 1u;
    }
    if failed {
        (*task).done = 1u;
    } else if step(&machine) {
        if machine.trap != 0u {
            fail(index, machine.trap);
        } else {
            output_store(index, machine.result);
        }
        (*task).running = 0u;
        (*task).index = index + settings.lanes;
        (*task).done = u32(failed || (*task).index >= (*task).limit);
    }
    (*task).machine = machine;
}

fn put_down() {}
