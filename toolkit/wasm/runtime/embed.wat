;; What an embedded program needs besides: the host's roots and closures, and a way to go on after
;; a computation has been cut short. A standalone module runs none of it.

;; The table index of the host's function.
(global $host (mut i32) (i32.const 0))
;; Runs that hold roots from RUN_SCANNED to RUN_FILLED, linked through RUN_NEXT.
(global $root_runs (mut i32) (i32.const 0))
;; Where the innermost running thunk is on the shadow stack. The next word leads to the one before.
(global $running (mut i32) (i32.const 0))
;; The code of a thunk that cannot be run again.
(global $abandoned (mut i64) (i64.const 0))
;; The size of the old generation at the last collection, and how many more will shed captures.
(global $old_pages_before (mut i32) (i32.const 0))
(global $sheddings (mut i32) (i32.const 0))

(func $new_root_run (param $pages i32) (result i32)
  (local $run i32)
  (local.set $run (call $take_run (local.get $pages)))
  (i32.store offset=RUN_SCANNED (local.get $run) (i32.load offset=RUN_FILLED (local.get $run)))
  (i32.store offset=RUN_NEXT (local.get $run) (global.get $root_runs))
  (global.set $root_runs (local.get $run))
  (local.get $run))

(func $scan_root_runs
  (local $run i32)
  (local.set $run (global.get $root_runs))
  (loop $each
    (if (local.get $run)
      (then
        (call $scan_slots!
          (i32.load offset=RUN_SCANNED (local.get $run))
          (i32.load offset=RUN_FILLED (local.get $run))
          (i32.const 0))
        (local.set $run (i32.load offset=RUN_NEXT (local.get $run)))
        (br $each)))))

(func $call_main (param $stack i64) (param $code i32) (result i64)
  (call_indirect (param i64) (result i64) (local.get $stack) (local.get $code)))

;; The code of the host's closures, which all take one argument. The host gives a result, or else a
;; function to call in its place, with the number of arguments that it has stacked.
(func $apply_host (param $stack i64) (param $closure i64) (param $argument i64) (result i64)
  (local $result i64) (local $count i32)
  (if (i64.lt_s (local.get $stack) (i64.const 0))
    (then (return_call $overflow (local.get $stack))))
  (call_indirect (param i64 i64 i64) (result i64 i32)
    (local.get $stack) (local.get $closure) (local.get $argument) (global.get $host))
  (local.set $count)
  (local.set $result)
  (if (local.get $count)
    (then
      (return_call $apply (local.get $stack) (i32.wrap_i64 (local.get $result)) (local.get $count))))
  (local.get $result))

;; The code of the host's thunks and lazy values.
(func $evaluate_host (param $stack i64) (param $thunk i64) (result i64)
  (return_call $apply_host (local.get $stack) (local.get $thunk) (i64.const 0)))

;; Links and unlinks the frame of a thunk that is being evaluated.
(func $start_running! (param $stack i64)
  (i64.store offset=8 (i32.wrap_i64 (local.get $stack)) (i64.extend_i32_u (global.get $running)))
  (global.set $running (i32.wrap_i64 (local.get $stack))))

(func $stop_running! (param $stack i64)
  (global.set $running (i32.load offset=8 (i32.wrap_i64 (local.get $stack)))))

;; A running thunk keeps its captures, so that it can start again if it is cut short. That would also
;; keep all of a stream that it consumes, so they are taken away while the old generation is growing.
(func $shed_if_pressed (param $major i32)
  (if (i32.gt_s (i32.sub (global.get $old_pages) (global.get $old_pages_before)) (i32.const PRESSING_PAGES))
    (then (global.set $sheddings (i32.const SHEDDINGS))))
  (global.set $old_pages_before (global.get $old_pages))
  (if (i32.or (local.get $major) (global.get $sheddings))
    (then
      (global.set $sheddings (call $max! (i32.sub (global.get $sheddings) (i32.const 1)) (i32.const 0)))
      (call $shed_captures))))

(func $shed_captures
  (local $frame i32) (local $thunk i32)
  (local.set $frame (global.get $running))
  (loop $each
    (if (local.get $frame)
      (then
        (local.set $thunk (i32.load (local.get $frame)))
        (if (i32.and
              (i32.eq (i32.load8_u offset=HEADER (local.get $thunk)) (i32.const THUNK))
              (i32.gt_u (i32.load offset=LENGTH (local.get $thunk)) (i32.const 1)))
          (then
            (i32.store offset=LENGTH (local.get $thunk) (i32.const 1))
            (i64.store offset=FIELDS (local.get $thunk) (global.get $abandoned))))
        (local.set $frame (i32.load offset=8 (local.get $frame)))
        (br $each)))))

;; Undoes what a trap has left half done: the thunks that were running go back to waiting.
(func $recover
  (local $thunk i32)
  (global.set $overflowing (i32.const 0))
  (global.set $sheddings (i32.const 0))
  (loop $each
    (if (global.get $running)
      (then
        (local.set $thunk (i32.load (global.get $running)))
        (i32.store offset=HEADER (local.get $thunk) (i32.load8_u offset=HEADER (local.get $thunk)))
        (global.set $running (i32.load offset=8 (global.get $running)))
        (br $each)))))
