;; Allocation. Compiled code bumps $next itself, and calls $refill when that would pass $limit.
;;
;; A function with a $stack parameter may collect: its caller keeps every value that it still
;; needs on the shadow stack, below the address in the low half of $stack.

;; The pointer that the next object will have, and the greatest value that $next may take.
(global $next (mut i32) (i32.const 0))
(global $limit (mut i32) (i32.const 0))
;; The nursery page that $next is in, or zero.
(global $nursery (mut i32) (i32.const 0))
;; How many more pages the nursery may take before a collection.
(global $allowance (mut i32) (i32.const NURSERY_PAGES))

(func $close_nursery
  (if (global.get $nursery)
    (then
      (i32.store offset=RUN_FILLED
        (global.get $nursery) (i32.add (global.get $next) (i32.const HEADER)))))
  (global.set $nursery (i32.const 0))
  (global.set $next (i32.const 0))
  (global.set $limit (i32.const 0)))

;; A run for new objects. The collector runs first if the nursery would pass its allowance.
(func $young_run (param $stack i64) (param $pages i32) (param $state i32) (result i32)
  ;; An object that is half the size of the old generation repays a major collection, which may
  ;; find it the place of a dead one.
  (if (i32.gt_u (i32.shl (local.get $pages) (i32.const 1))
        (call $max! (global.get $old_pages) (i32.const NURSERY_PAGES)))
    (then (global.set $major_at (i32.const 0))))
  (if (i32.or (i32.const STRESS) (i32.lt_s (global.get $allowance) (local.get $pages)))
    (then (call $collect (i32.wrap_i64 (local.get $stack)))))
  (global.set $allowance (i32.sub (global.get $allowance) (local.get $pages)))
  (call $enlist (call $take_run (local.get $pages)) (local.get $state)))

;; Makes room for a small object at $next, and gives $next.
(func $refill (param $stack i64) (param $bytes i32) (result i32)
  (call $close_nursery)
  (global.set $nursery (call $young_run (local.get $stack) (i32.const 1) (i32.const YOUNG)))
  (global.set $next
    (i32.sub (i32.load offset=RUN_FILLED (global.get $nursery)) (i32.const HEADER)))
  (global.set $limit
    (select
      ;; Under stress there is room for this object alone, so the next one comes back here.
      (i32.add (global.get $next) (local.get $bytes))
      (i32.add (global.get $nursery) (i32.sub (i32.const PAGE_BYTES) (i32.const HEADER)))
      (i32.const STRESS)))
  (global.get $next))

;; A large object has a run to itself and is never copied. It starts young like any other, so
;; filling it needs no barrier and it is freed as promptly.
(func $allocate_large (param $stack i64) (param $bytes i32) (result i32)
  (local $run i32) (local $start i32)
  (local.set $run
    (call $young_run
      (local.get $stack)
      (i32.add
        (i32.shr_u (i32.add (local.get $bytes) (i32.const RUN_HEADER)) (i32.const PAGE_BITS))
        (i32.const 1))
      (i32.or (i32.const YOUNG) (i32.const LARGE))))
  (local.set $start (i32.load offset=RUN_FILLED (local.get $run)))
  (i32.store offset=RUN_FILLED (local.get $run) (i32.add (local.get $start) (local.get $bytes)))
  (i32.sub (local.get $start) (i32.const HEADER)))

;; A new object whose contents, of this many bytes, the caller must fill before the next collection.
(func $allocate (param $stack i64) (param $shape i32) (param $length i32) (param $contents i64)
  (result i32)
  (local $bytes i32) (local $object i32)
  (if (i64.gt_u (local.get $contents) (i64.const MAX_OBJECT_BYTES))
    (then (call $out_of_memory)))
  (local.set $bytes
    (i32.and (i32.add (i32.wrap_i64 (local.get $contents)) (i32.const 15)) (i32.const -8)))
  (if (i32.gt_u (local.get $bytes) (i32.const MAX_SMALL_BYTES))
    (then (local.set $object (call $allocate_large (local.get $stack) (local.get $bytes))))
    (else
      (local.set $object (global.get $next))
      (if (i32.gt_u (i32.add (local.get $object) (local.get $bytes)) (global.get $limit))
        (then (local.set $object (call $refill (local.get $stack) (local.get $bytes)))))
      (global.set $next (i32.add (local.get $object) (local.get $bytes)))))
  (i32.store offset=HEADER (local.get $object) (local.get $shape))
  (i32.store offset=LENGTH (local.get $object) (local.get $length))
  (local.get $object))

;; A new object of this many fields.
(func $allocate_fields (param $stack i64) (param $shape i32) (param $length i32) (result i32)
  (call $allocate (local.get $stack) (local.get $shape) (local.get $length)
    (i64.shl (i64.extend_i32_u (local.get $length)) (i64.const 3))))

;; The box of a 64-bit integer that is too big to be an immediate.
(func $box_integer (param $stack i64) (param $value i64) (result i64)
  (local $box i32)
  (local.set $box (call $allocate (local.get $stack) (i32.const I64) (i32.const 8) (i64.const 8)))
  (i64.store offset=FIELDS (local.get $box) (local.get $value))
  (i64.extend_i32_u (local.get $box)))
