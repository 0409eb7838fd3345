;; The primitives on strings and arrays that are too long to be inline.
;;
;; They take words. One with an i32 result tells whether its range was in bounds, and has done
;; nothing if it was not.

(func $untag! (param $word i64) (result i32)
  (i32.wrap_i64 (i64.shr_s (local.get $word) (i64.const 1))))

(func $tag! (param $number i32) (result i64)
  (i64.shl (i64.extend_i32_s (local.get $number)) (i64.const 1)))

(func $length! (param $object i64) (result i32)
  (i32.load offset=LENGTH (i32.wrap_i64 (local.get $object))))

(func $in_bounds! (param $object i64) (param $index i64) (param $count i64) (result i32)
  (local $length i64)
  (local.set $length (call $tag! (call $length! (local.get $object))))
  ;; Compared as unsigned, a negative number is too large.
  (i32.and
    (i64.le_u (local.get $index) (local.get $length))
    (i64.le_u (local.get $count) (i64.sub (local.get $length) (local.get $index)))))

(func $byte_address! (param $string i64) (param $index i64) (result i32)
  (i32.add
    (i32.add (i32.wrap_i64 (local.get $string)) (i32.const FIELDS))
    (call $untag! (local.get $index))))

(func $element_address! (param $array i64) (param $index i64) (result i32)
  (i32.add
    (i32.add (i32.wrap_i64 (local.get $array)) (i32.const FIELDS))
    (i32.shl (i32.wrap_i64 (local.get $index)) (i32.const 2))))

(func $string_make (param $stack i64) (param $length i64) (result i64)
  (local $string i32)
  (local.set $string
    (call $allocate (local.get $stack) (i32.const STRING) (call $untag! (local.get $length))
      (i64.shr_u (local.get $length) (i64.const 1))))
  (memory.fill
    (i32.add (local.get $string) (i32.const FIELDS)) (i32.const 0) (call $untag! (local.get $length)))
  (i64.extend_i32_u (local.get $string)))

(func $string_copy
  (param $from i64) (param $start i64) (param $to i64) (param $at i64) (param $count i64)
  (result i32)
  (if (i32.eqz
        (i32.and
          (call $in_bounds! (local.get $from) (local.get $start) (local.get $count))
          (call $in_bounds! (local.get $to) (local.get $at) (local.get $count))))
    (then (return (i32.const 0))))
  (memory.copy
    (call $byte_address! (local.get $to) (local.get $at))
    (call $byte_address! (local.get $from) (local.get $start))
    (call $untag! (local.get $count)))
  (i32.const 1))

(func $string_compare (param $left i64) (param $right i64) (result i64)
  (local $shared i32) (local $at i32) (local $a i32) (local $b i32)
  (local.set $shared (call $min! (call $length! (local.get $left)) (call $length! (local.get $right))))
  (block $decided
    (loop $each
      (if (i32.eq (local.get $at) (local.get $shared))
        (then
          (local.set $a (call $length! (local.get $left)))
          (local.set $b (call $length! (local.get $right)))
          (br $decided)))
      (local.set $a (i32.load8_u offset=FIELDS (i32.add (i32.wrap_i64 (local.get $left)) (local.get $at))))
      (local.set $b (i32.load8_u offset=FIELDS (i32.add (i32.wrap_i64 (local.get $right)) (local.get $at))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $each (i32.eq (local.get $a) (local.get $b)))))
  (call $tag!
    (i32.sub (i32.gt_u (local.get $a) (local.get $b)) (i32.lt_u (local.get $a) (local.get $b)))))

(func $array_make (param $stack i64) (param $length i64) (param $element i64) (result i64)
  (local $array i64) (local $slot i32) (local $end i32)
  (i64.store (i32.wrap_i64 (local.get $stack)) (local.get $element))
  (local.set $array
    (i64.extend_i32_u
      (call $allocate_fields
        (call $deeper! (local.get $stack) (i32.const 8))
        (i32.const ARRAY)
        (call $untag! (local.get $length)))))
  (local.set $element (i64.load (i32.wrap_i64 (local.get $stack))))
  (local.set $slot (call $element_address! (local.get $array) (i64.const 0)))
  (local.set $end (call $element_address! (local.get $array) (local.get $length)))
  (loop $each
    (if (i32.lt_u (local.get $slot) (local.get $end))
      (then
        (i64.store (local.get $slot) (local.get $element))
        (local.set $slot (i32.add (local.get $slot) (i32.const 8)))
        (br $each))))
  (local.get $array))

(func $array_copy
  (param $from i64) (param $start i64) (param $to i64) (param $at i64) (param $count i64)
  (result i32)
  (local $source i32) (local $target i32) (local $bytes i32) (local $step i32)
  (if (i32.eqz
        (i32.and
          (call $in_bounds! (local.get $from) (local.get $start) (local.get $count))
          (call $in_bounds! (local.get $to) (local.get $at) (local.get $count))))
    (then (return (i32.const 0))))
  (local.set $source (call $element_address! (local.get $from) (local.get $start)))
  (local.set $target (call $element_address! (local.get $to) (local.get $at)))
  (local.set $bytes (i32.shl (i32.wrap_i64 (local.get $count)) (i32.const 2)))

  (if (i32.and (call $state_of! (i32.wrap_i64 (local.get $to))) (i32.const YOUNG))
    (then
      (memory.copy (local.get $target) (local.get $source) (local.get $bytes))
      (return (i32.const 1))))
  ;; An old array needs the barrier, a slot at a time, in the direction that suits an overlap.
  (local.set $step (i32.const 8))
  (if (i32.gt_u (local.get $target) (local.get $source))
    (then
      (local.set $step (i32.const -8))
      (local.set $source (i32.add (local.get $source) (i32.sub (local.get $bytes) (i32.const 8))))
      (local.set $target (i32.add (local.get $target) (i32.sub (local.get $bytes) (i32.const 8))))))
  (loop $each
    (if (local.get $bytes)
      (then
        (call $store! (i32.wrap_i64 (local.get $to)) (local.get $target) (i64.load (local.get $source)))
        (local.set $source (i32.add (local.get $source) (local.get $step)))
        (local.set $target (i32.add (local.get $target) (local.get $step)))
        (local.set $bytes (i32.sub (local.get $bytes) (i32.const 8)))
        (br $each))))
  (i32.const 1))

;; An exception's first field is its identity, which `value.size` and `value.field` do not see.
(func $hidden_fields! (param $object i64) (result i32)
  (i32.eq (i32.load offset=HEADER (i32.wrap_i64 (local.get $object))) (i32.const EXCEPTION)))

(func $value_size (param $object i64) (result i64)
  (local $kind i32)
  (local.set $kind (i32.load8_u offset=HEADER (i32.wrap_i64 (local.get $object))))
  (if (i32.and
        (i32.gt_u (local.get $kind) (i32.const ARRAY))
        (i32.ne (local.get $kind) (i32.const EXCEPTION)))
    (then (return (i64.const 0))))
  (call $tag! (i32.sub (call $length! (local.get $object)) (call $hidden_fields! (local.get $object)))))

;; The index must be in bounds.
(func $value_field (param $object i64) (param $index i64) (result i64)
  (i64.load
    (call $element_address!
      (local.get $object)
      (i64.add (local.get $index) (call $tag! (call $hidden_fields! (local.get $object)))))))
