;; The write barrier and the remembered set.
;;
;; The invariant: every slot of an old object that holds a young pointer is in the set. The set is
;; an array of slot addresses in a run of its own. It may also hold stale entries and duplicates.

(global $remembered (mut i32) (i32.const 0))
(global $remembered_next (mut i32) (i32.const 0))
(global $remembered_limit (mut i32) (i32.const 0))

(func $is_young! (param $value i64) (result i32)
  ;; YOUNG is the lowest bit of a page's state, as the mark of a pointer is of a value.
  (i32.and
    (i32.and (i32.wrap_i64 (local.get $value)) (i32.const YOUNG))
    (call $state_of! (i32.wrap_i64 (local.get $value)))))

;; Stores a value in a slot of an existing object. Compiled code has this inline.
(func $store! (param $object i32) (param $slot i32) (param $value i64)
  ;; A slot that holds a young pointer now is already in the set.
  (if (i32.eqz
        (i32.or
          (i32.and (call $state_of! (local.get $object)) (i32.const YOUNG))
          (call $is_young! (i64.load (local.get $slot)))))
    (then (call $remember_if_young! (local.get $slot) (local.get $value))))
  (i64.store (local.get $slot) (local.get $value)))

(func $remember_if_young! (param $slot i32) (param $value i64)
  (if (call $is_young! (local.get $value))
    (then (call $remember (local.get $slot)))))

(func $remember (param $slot i32)
  (if (i32.eq (global.get $remembered_next) (global.get $remembered_limit))
    (then (call $make_room_to_remember)))
  (i32.store (global.get $remembered_next) (local.get $slot))
  (global.set $remembered_next (i32.add (global.get $remembered_next) (i32.const 4))))

(func $new_remembered_set (param $pages i32)
  (global.set $remembered (call $take_run (local.get $pages)))
  (global.set $remembered_next (i32.add (global.get $remembered) (i32.const RUN_HEADER)))
  (global.set $remembered_limit
    (i32.add (global.get $remembered) (i32.shl (local.get $pages) (i32.const PAGE_BITS)))))

;; A store cannot collect, and a loop can store without allocating, so a full set is first rid of
;; useless entries. It then moves to a run with twice the room that the rest need.
(func $make_room_to_remember
  (local $full i32) (local $start i32) (local $entry i32) (local $kept i32) (local $slot i32)
  (local.set $full (global.get $remembered))
  (local.set $start (i32.add (local.get $full) (i32.const RUN_HEADER)))
  (local.set $entry (local.get $start))
  (local.set $kept (local.get $start))
  ;; The high half of a pointer is otherwise zero, so it can mark the slots already seen.
  (loop $sift
    (local.set $slot (i32.load (local.get $entry)))
    (if (i32.and
          (call $is_young! (i64.load (local.get $slot)))
          (i32.eqz (i32.load offset=4 (local.get $slot))))
      (then
        (i32.store offset=4 (local.get $slot) (i32.const 1))
        (i32.store (local.get $kept) (local.get $slot))
        (local.set $kept (i32.add (local.get $kept) (i32.const 4)))))
    (local.set $entry (i32.add (local.get $entry) (i32.const 4)))
    (br_if $sift (i32.lt_u (local.get $entry) (global.get $remembered_next))))

  (call $new_remembered_set
    (i32.add
      (i32.shr_u (i32.sub (local.get $kept) (local.get $full)) (i32.sub (i32.const PAGE_BITS) (i32.const 1)))
      (i32.const 1)))
  (loop $move
    (if (i32.lt_u (local.get $start) (local.get $kept))
      (then
        (local.set $slot (i32.load (local.get $start)))
        (i32.store offset=4 (local.get $slot) (i32.const 0))
        (call $remember (local.get $slot))
        (local.set $start (i32.add (local.get $start) (i32.const 4)))
        (br $move))))
  (call $release_run (local.get $full)))
