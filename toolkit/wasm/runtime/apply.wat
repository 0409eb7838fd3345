;; Calls with too few or too many arguments, and the evaluation of thunks.
;;
;; A closure's tag is its arity. A partial application has arity zero, so that no call matches it
;; exactly, and holds a closure and then its arguments so far, last first.

;; Applies a function to the arguments at the top of the shadow stack. They are stacked last first,
;; so unpacking a partial application pushes, and a call takes its own from the top.
(func $apply (param $stack i64) (param $function i32) (param $count i32) (result i64)
  (local $arity i32) (local $held i32) (local $result i64)
  (loop $again
    (if (i32.eq (i32.load offset=HEADER (local.get $function)) (i32.const PARTIAL))
      (then
        (local.set $held (i32.sub (i32.load offset=LENGTH (local.get $function)) (i32.const 1)))
        (call $copy_words!
          (call $word! (local.get $stack) (local.get $count))
          (i32.add (local.get $function) (i32.const CAPTURES))
          (local.get $held))
        (local.set $count (i32.add (local.get $count) (local.get $held)))
        (local.set $function (i32.load offset=FIELDS (local.get $function)))))

    (local.set $arity (i32.shr_u (i32.load offset=HEADER (local.get $function)) (i32.const TAG_SHIFT)))
    (if (i32.lt_u (local.get $count) (local.get $arity))
      (then (return_call $partial (local.get $stack) (local.get $function) (local.get $count))))

    ;; The table's entry number N, for each arity N, enters a closure with arguments from memory.
    (local.set $count (i32.sub (local.get $count) (local.get $arity)))
    (if (i32.eqz (local.get $count))
      (then
        (return_call_indirect (param i64 i32) (result i64)
          (local.get $stack) (local.get $function) (local.get $arity))))
    (if (i64.lt_s (local.get $stack) (i64.const STACK_FLOOR))
      (then (return_call $overflow (local.get $stack))))
    (local.set $result
      (call_indirect (param i64 i32) (result i64)
        (call $deeper! (local.get $stack) (i32.shl (local.get $count) (i32.const 3)))
        (local.get $function)
        (local.get $arity)))
    (local.set $function (i32.wrap_i64 (local.get $result)))
    (br_if $again (i64.ne (local.get $result) (i64.const RAISED))))
  (i64.const RAISED))

(func $partial (param $stack i64) (param $function i32) (param $count i32) (result i64)
  (local $partial i32) (local $length i32)
  (i64.store (call $word! (local.get $stack) (local.get $count)) (i64.extend_i32_u (local.get $function)))
  (local.set $length (i32.add (local.get $count) (i32.const 1)))
  (local.set $partial
    (call $allocate_fields
      (call $deeper! (local.get $stack) (i32.shl (local.get $length) (i32.const 3)))
      (i32.const PARTIAL)
      (local.get $length)))
  (i64.store offset=FIELDS
    (local.get $partial) (i64.load (call $word! (local.get $stack) (local.get $count))))
  (call $copy_words!
    (i32.add (local.get $partial) (i32.const CAPTURES))
    (i32.wrap_i64 (local.get $stack))
    (local.get $count))
  (i64.extend_i32_u (local.get $partial)))

;; The address of a word of the current frame.
(func $word! (param $stack i64) (param $index i32) (result i32)
  (i32.add (i32.wrap_i64 (local.get $stack)) (i32.shl (local.get $index) (i32.const 3))))

;; Copies at least one word.
(func $copy_words! (param $to i32) (param $from i32) (param $count i32)
  (loop $each
    (i64.store (local.get $to) (i64.load (local.get $from)))
    (local.set $to (i32.add (local.get $to) (i32.const 8)))
    (local.set $from (i32.add (local.get $from) (i32.const 8)))
    (br_if $each (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))

;; Evaluates a thunk or a lazy value that has no result yet. Its tag says how far it has got.
(func $evaluate (param $stack i64) (param $thunk i32) (result i64)
  (local $shape i32) (local $result i64)
  (local.set $shape (i32.load offset=HEADER (local.get $thunk)))
  (if (i32.shr_u (local.get $shape) (i32.const TAG_SHIFT))
    (then
      (if (i32.and (local.get $shape) (i32.const RUNNING))
        (then (return_call $fault (local.get $stack) (i32.const LOOP))))
      (global.set $trail (i32.const 0))
      (global.set $exception (i64.load offset=FIELDS (local.get $thunk)))
      (return (i64.const RAISED))))
  (if (i64.lt_s (local.get $stack) (i64.const STACK_FLOOR))
    (then (return_call $overflow (local.get $stack))))
  (i32.store offset=HEADER (local.get $thunk) (i32.or (local.get $shape) (i32.const RUNNING)))
  ;; A thunk sheds its captures now. Its code reads them before anything can collect.
  (if (i32.const EMBEDDED)
    (then (call $start_running! (local.get $stack)))
    (else
      (if (i32.eq (local.get $shape) (i32.const THUNK))
        (then (i32.store offset=LENGTH (local.get $thunk) (i32.const 1))))))

  (i64.store (i32.wrap_i64 (local.get $stack)) (i64.extend_i32_u (local.get $thunk)))
  (local.set $result
    (call_indirect (param i64 i64) (result i64)
      (call $deeper! (local.get $stack) (i32.shl (i32.const 8) (i32.const EMBEDDED)))
      (i64.extend_i32_u (local.get $thunk))
      (i32.load offset=CODE (local.get $thunk))))
  (local.set $thunk (i32.load (i32.wrap_i64 (local.get $stack))))
  (if (i32.const EMBEDDED) (then (call $stop_running! (local.get $stack))))

  (if (i64.ne (local.get $result) (i64.const RAISED))
    (then
      (call $settle! (local.get $thunk) (i32.or (local.get $shape) (i32.const DONE)) (local.get $result))
      (return (local.get $result))))
  (if (i32.eq (local.get $shape) (i32.const THUNK))
    (then
      (call $settle! (local.get $thunk) (i32.or (local.get $shape) (i32.const FAILED)) (global.get $exception)))
    (else (i32.store offset=HEADER (local.get $thunk) (local.get $shape))))
  (i64.const RAISED))

;; A result or an exception takes the place of the code, and is then the object's only field.
(func $settle! (param $thunk i32) (param $shape i32) (param $value i64)
  (i32.store offset=HEADER (local.get $thunk) (local.get $shape))
  (i32.store offset=LENGTH (local.get $thunk) (i32.const 1))
  (call $store! (local.get $thunk) (i32.add (local.get $thunk) (i32.const FIELDS)) (local.get $value)))
