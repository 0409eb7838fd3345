;; How a program starts, faults and runs out of resources.
;;
;; Every function that may call or collect takes $stack. Its low half is the address of the first
;; free word of the shadow stack. Its high half is what is left of the budget for the engine's own
;; stack, in bytes, so $stack is negative when calls have nested too deeply.

;; The host may set the budget before it starts the program.
(global $stack_budget (mut i32) (i32.const DEFAULT_STACK_BUDGET))
;; Likewise the most pages that the heap may have.
(global $heap_budget (mut i32) (i32.const MAX_PAGES))
;; A host that can give the program more than one stack says how much of the budget suits each, and
;; which entry of the table calls a function on a new one.
(global $stack_segment (mut i32) (i32.const 0x40000000))
(global $new_stack (mut i32) (i32.const 0))
;; Tells the host that the program is about to report a lack of resources and stop.
(global $exhausted (mut i32) (i32.const 0))

;; The place in the user's code to blame for a fault.
(global $site (mut i64) (i64.const 0))
;; The exception that a result of RAISED stands for. Nothing collects while it is in flight.
(global $exception (mut i64) (i64.const 0))
(global $overflowing (mut i32) (i32.const 0))

(func $start
  (call $set_up)
  (drop
    (call_indirect (param i64) (result i64)
      (i64.or
        (call $high_half! (call $min! (global.get $stack_budget) (global.get $stack_segment)))
        (i64.const STACK))
      (i32.const MAIN_CODE)))
  (if (global.get $aborting) (then (call $finish_aborting)))
  (call $flush))

(func $set_up
  (local $stack_end i32)
  ;; A frame is charged at least its size on the shadow stack, so the budget bounds that too.
  (local.set $stack_end
    (i32.add
      (i32.add (i32.const STACK) (i32.const STACK_SLACK))
      (i32.add (global.get $stack_budget) (call $reserve))))
  (global.set $first_page
    (i32.add (i32.shr_u (local.get $stack_end) (i32.const PAGE_BITS)) (i32.const 1)))
  (global.set $rover (global.get $first_page))
  (global.set $heap_budget
    (call $min! (global.get $heap_budget) (i32.sub (i32.const MAX_PAGES) (global.get $first_page))))
  (call $plan_major)
  (if (i32.lt_s (memory.grow (i32.sub (global.get $first_page) (memory.size))) (i32.const 0))
    (then (call $out_of_memory)))
  (global.set $old_page (call $survivor_page (i32.const OLD)))
  (call $new_remembered_set (i32.const 1)))

(func $high_half! (param $half i32) (result i64)
  (i64.shl (i64.extend_i32_u (local.get $half)) (i64.const 32)))

;; The $stack for a callee of a run-time function that keeps this many bytes of roots.
(func $deeper! (param $stack i64) (param $bytes i32) (result i64)
  (i64.sub
    (i64.add (local.get $stack) (i64.extend_i32_u (local.get $bytes)))
    (call $high_half! (i32.add (local.get $bytes) (i32.const ROUTINE_FRAME_BYTES)))))

;; How far beyond the budget the handling of a stack overflow may go.
(func $reserve (result i32)
  (i32.add (i32.shr_u (global.get $stack_budget) (i32.const 4)) (i32.const MIN_RESERVE)))

;; Hands a fault to the program, which raises an exception or stops.
(func $fault (param $stack i64) (param $fault i32) (result i64)
  (return_call_indirect (param i64 i64) (result i64)
    (local.get $stack)
    (i64.extend_i32_u (i32.shl (local.get $fault) (i32.const 1)))
    (i32.const FAULT_CODE)))

;; Calls the function with this table index again, with its inputs from the top of the shadow stack.
(func $deepen (param $stack i64) (param $code i32) (param $count i32) (result i64)
  (if (i32.eqz (global.get $new_stack))
    (then (return_call $overflow (local.get $stack))))
  (call_indirect (param i64 i32 i32) (result i64)
    (local.get $stack) (local.get $code) (local.get $count) (global.get $new_stack)))

(func $overflow (param $stack i64) (result i64)
  (if (global.get $overflowing)
    (then (call $give_up (i32.const NO_STACK) (i32.const NO_STACK_LENGTH))))
  (global.set $overflowing (i32.const 1))
  (call $fault
    (i64.or (call $high_half! (call $reserve)) (i64.extend_i32_u (i32.wrap_i64 (local.get $stack))))
    (i32.const STACK_OVERFLOW))
  (global.set $overflowing (i32.const 0)))

(func $out_of_memory
  (call $give_up (i32.const NO_MEMORY) (i32.const NO_MEMORY_LENGTH)))

(func $give_up (param $message i32) (param $length i32)
  (call $flush)
  (global.set $exhausted (i32.const 1))
  (call $write_all (i32.const 2) (local.get $message) (local.get $length))
  (call $proc_exit (i32.const EXHAUSTED_STATUS))
  (unreachable))
