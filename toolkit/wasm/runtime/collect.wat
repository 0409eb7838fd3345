;; The collector: generational, copying, breadth first.
;;
;; A minor collection condemns the young runs, and a major one the old runs too. In both, a new
;; object that survives stays young and becomes AGED, and an aged one becomes old. Promoting at
;; the first collection would make the unevaluated end of a lazy stream old, and that would keep
;; alive everything that it later came to point to.

;; The pages that survivors are being copied to.
(global $aged_page (mut i32) (i32.const 0))
(global $old_page (mut i32) (i32.const 0))
;; The other runs that may hold unscanned objects, linked through RUN_PENDING.
(global $pending (mut i32) (i32.const 0))
;; A collection is major once the old generation covers this many pages.
(global $major_at (mut i32) (i32.const 0))
(global $collections (mut i32) (i32.const 0))

(func $collect (param $stack_top i32)
  (local $major i32) (local $young i32) (local $old i32) (local $remembered i32) (local $end i32)
  (call $close_nursery)
  (global.set $collections (i32.add (global.get $collections) (i32.const 1)))
  (local.set $major (call $major_is_due))
  (if (i32.const EMBEDDED) (then (call $shed_if_pressed (local.get $major))))

  (local.set $young (call $condemn (global.get $young_runs)))
  (global.set $young_runs (i32.const 0))
  (global.set $aged_page (call $survivor_page (i32.const YOUNG_AGED)))
  (if (local.get $major)
    (then
      (local.set $old (call $condemn (global.get $old_runs)))
      (global.set $old_runs (i32.const 0))
      (global.set $old_pages (i32.const 0))
      (global.set $old_page (call $survivor_page (i32.const OLD)))))

  ;; Scanning rebuilds the remembered set, from the slots that still hold young pointers.
  (local.set $remembered (global.get $remembered))
  (local.set $end (global.get $remembered_next))
  (call $new_remembered_set (i32.const 1))
  (if (i32.eqz (local.get $major))
    (then (call $scan_remembered (local.get $remembered) (local.get $end))))
  (call $release_run (local.get $remembered))
  ;; The shadow stack follows the other roots directly.
  (call $scan_slots! (i32.const ROOTS) (local.get $stack_top) (i32.const 0))
  (if (i32.const EMBEDDED) (then (call $scan_root_runs)))
  (call $scan_survivors)

  (call $sweep (local.get $young))
  (call $sweep (local.get $old))
  (if (local.get $major) (then (call $plan_major)))
  (call $plan_minor (local.get $stack_top)))

(func $major_is_due (result i32)
  (local $old_bytes i32)
  (if (i32.ge_u (global.get $old_pages) (global.get $major_at))
    (then (return (i32.const 1))))
  (if (i32.eqz (i32.const STRESS))
    (then (return (i32.const 0))))
  ;; Under stress old objects must move too, as often as their number makes affordable.
  (local.set $old_bytes
    (i32.add
      (i32.shl (i32.sub (global.get $old_pages) (i32.const 1)) (i32.const PAGE_BITS))
      (i32.sub (i32.load offset=RUN_FILLED (global.get $old_page)) (global.get $old_page))))
  (i32.eqz
    (i32.rem_u
      (global.get $collections)
      (i32.add (i32.const 5) (i32.shr_u (local.get $old_bytes) (i32.const 8))))))

;; Lets the old generation grow to thrice its size, but only so far that a copy of it and a nursery
;; still fit the budget.
(func $plan_major
  (local $growth i32) (local $room i32)
  (local.set $growth
    (call $max! (i32.shl (global.get $old_pages) (i32.const 1)) (i32.const MIN_MAJOR_PAGES)))
  (local.set $room
    (i32.sub
      (i32.shr_u (global.get $heap_budget) (i32.const 1))
      (i32.add (global.get $old_pages) (i32.const NURSERY_PAGES))))
  (global.set $major_at
    (i32.add
      (global.get $old_pages)
      (call $max!
        (call $min! (local.get $growth) (local.get $room))
        (i32.add (i32.shr_u (global.get $old_pages) (i32.const 3)) (i32.const 1))))))

;; Every collection scans all roots, so the nursery grows with them to keep deep recursion linear.
(func $plan_minor (param $stack_top i32)
  (global.set $allowance
    (i32.add
      (i32.const NURSERY_PAGES)
      (i32.shr_u (i32.sub (local.get $stack_top) (i32.const ROOTS)) (i32.const PAGE_BITS))))
  ;; Under stress freed pages are left alone for a while, so that stale pointers stay wrong.
  (if (i32.eqz (i32.and (global.get $collections) (i32.mul (i32.const STRESS) (i32.const 15))))
    (then (global.set $rover (global.get $first_page)))))

(func $condemn (param $runs i32) (result i32)
  (local $run i32)
  (local.set $run (local.get $runs))
  (loop $each
    (if (local.get $run)
      (then
        (i32.store8
          (i32.shr_u (local.get $run) (i32.const PAGE_BITS))
          (i32.or (call $state_of! (local.get $run)) (i32.const CONDEMNED)))
        (local.set $run (i32.load offset=RUN_NEXT (local.get $run)))
        (br $each))))
  (local.get $runs))

;; Frees the runs that are still condemned. The others hold large objects that were reached.
(func $sweep (param $run i32)
  (local $next i32) (local $state i32)
  (loop $each
    (if (local.get $run)
      (then
        (local.set $next (i32.load offset=RUN_NEXT (local.get $run)))
        (local.set $state (call $state_of! (local.get $run)))
        (if (i32.and (local.get $state) (i32.const CONDEMNED))
          (then (call $release_run (local.get $run)))
          (else (drop (call $enlist (local.get $run) (local.get $state)))))
        (local.set $run (local.get $next))
        (br $each)))))

(func $survivor_page (param $state i32) (result i32)
  (call $enlist (call $take_run (i32.const 1)) (local.get $state)))

(func $postpone (param $run i32)
  (i32.store offset=RUN_PENDING (local.get $run) (global.get $pending))
  (global.set $pending (local.get $run)))

;; Replaces one of the two pages that survivors are copied to.
(func $next_survivor_page (param $full i32) (result i32)
  (local $page i32)
  (call $postpone (local.get $full))
  (local.set $page (call $survivor_page (call $state_of! (local.get $full))))
  (if (i32.eq (local.get $full) (global.get $old_page))
    (then (global.set $old_page (local.get $page)))
    (else (global.set $aged_page (local.get $page))))
  (local.get $page))

;; A large object grows older where it is.
(func $spare_large (param $object i32) (param $state i32)
  (i32.store8
    (i32.shr_u (local.get $object) (i32.const PAGE_BITS))
    (i32.or
      (i32.const LARGE)
      (select
        (i32.const OLD)
        (i32.const YOUNG_AGED)
        (i32.and (local.get $state) (i32.const AGED)))))
  (call $postpone (i32.and (local.get $object) (i32.sub (i32.const 0) (i32.const PAGE_BYTES)))))

;; The size of an object, from its header.
(func $size! (param $header i64) (result i32)
  (local $length i32)
  (local.set $length (i32.wrap_i64 (i64.shr_u (local.get $header) (i64.const 32))))
  (i32.and
    (i32.add
      (select
        (local.get $length)
        (i32.shl (local.get $length) (i32.const 3))
        (i32.and (i32.wrap_i64 (local.get $header)) (i32.const RAW)))
      (i32.const 15))
    (i32.const -8)))

;; Moves a small object, and leaves its new pointer in place of its header.
(func $copy! (param $object i32) (param $header i64) (param $state i32) (result i64)
  (local $bytes i32) (local $page i32) (local $copy i32) (local $moved i64)
  (local.set $bytes (call $size! (local.get $header)))
  (local.set $page
    (select
      (global.get $old_page)
      (global.get $aged_page)
      (i32.and (local.get $state) (i32.const AGED))))
  (local.set $copy (i32.load offset=RUN_FILLED (local.get $page)))
  (if (i32.gt_u
        (i32.add (local.get $copy) (local.get $bytes))
        (i32.add (local.get $page) (i32.const PAGE_BYTES)))
    (then
      (local.set $page (call $next_survivor_page (local.get $page)))
      (local.set $copy (i32.load offset=RUN_FILLED (local.get $page)))))
  (i32.store offset=RUN_FILLED (local.get $page) (i32.add (local.get $copy) (local.get $bytes)))
  ;; Most objects are a few words, for which `memory.copy` is a costly call to the engine.
  (loop $words
    (local.set $bytes (i32.sub (local.get $bytes) (i32.const 8)))
    (i64.store
      (i32.add (local.get $copy) (local.get $bytes))
      (i64.load offset=HEADER (i32.add (local.get $object) (local.get $bytes))))
    (br_if $words (local.get $bytes)))
  (local.set $moved (i64.extend_i32_u (i32.sub (local.get $copy) (i32.const HEADER))))
  (i64.store offset=HEADER (local.get $object) (local.get $moved))
  (local.get $moved))

;; What a value has become, once whatever it points to is safe.
(func $evacuate! (param $value i64) (result i64)
  (local $object i32) (local $state i32) (local $header i64)
  (loop $follow
    (local.set $object (i32.wrap_i64 (local.get $value)))
    (if (i32.eqz (i32.and (local.get $object) (i32.const 1)))
      (then (return (local.get $value))))
    (local.set $state (call $state_of! (local.get $object)))
    (if (i32.eqz (i32.and (local.get $state) (i32.const CONDEMNED)))
      (then (return (local.get $value))))
    (local.set $header (i64.load offset=HEADER (local.get $object)))
    (if (i32.and (i32.wrap_i64 (local.get $header)) (i32.const 1))
      (then (return (local.get $header))))
    (if (i32.eq (i32.wrap_i64 (local.get $header)) (i32.const INDIRECTION))
      (then
        (local.set $value (i64.load offset=FIELDS (local.get $object)))
        (br $follow))))
  (if (i32.and (local.get $state) (i32.const LARGE))
    (then
      (call $spare_large (local.get $object) (local.get $state))
      (return (local.get $value))))
  (call $copy! (local.get $object) (local.get $header) (local.get $state)))

(func $scan_slots! (param $slot i32) (param $end i32) (param $in_old_object i32)
  (local $value i64)
  (loop $each
    (if (i32.lt_u (local.get $slot) (local.get $end))
      (then
        (local.set $value (i64.load (local.get $slot)))
        (if (i32.and (i32.wrap_i64 (local.get $value)) (i32.const 1))
          (then
            (local.set $value (call $evacuate! (local.get $value)))
            (i64.store (local.get $slot) (local.get $value))
            (if (local.get $in_old_object)
              (then (call $remember_if_young! (local.get $slot) (local.get $value))))))
        (local.set $slot (i32.add (local.get $slot) (i32.const 8)))
        (br $each)))))

(func $scan_remembered (param $run i32) (param $end i32)
  (local $entry i32) (local $slot i32)
  (local.set $entry (i32.add (local.get $run) (i32.const RUN_HEADER)))
  (loop $each
    (if (i32.lt_u (local.get $entry) (local.get $end))
      (then
        (local.set $slot (i32.load (local.get $entry)))
        (call $scan_slots! (local.get $slot) (i32.add (local.get $slot) (i32.const 8)) (i32.const 1))
        (local.set $entry (i32.add (local.get $entry) (i32.const 4)))
        (br $each)))))

;; Scans the objects that a run has gained, and tells whether there were any.
(func $scan_run (param $run i32) (result i32)
  (local $at i32) (local $end i32) (local $header i64) (local $old i32)
  (local.set $at (i32.load offset=RUN_SCANNED (local.get $run)))
  (if (i32.eq (local.get $at) (i32.load offset=RUN_FILLED (local.get $run)))
    (then (return (i32.const 0))))
  (local.set $old (i32.eqz (i32.and (call $state_of! (local.get $run)) (i32.const YOUNG))))
  (loop $each
    (local.set $header (i64.load (local.get $at)))
    (local.set $end (i32.add (local.get $at) (call $size! (local.get $header))))
    (if (i32.eqz (i32.and (i32.wrap_i64 (local.get $header)) (i32.const RAW)))
      (then
        (call $scan_slots! (i32.add (local.get $at) (i32.const 8)) (local.get $end) (local.get $old))))
    (local.set $at (local.get $end))
    ;; A large object may have shrunk, and what it has shed is not another object.
    (br_if $each
      (i32.and
        (i32.lt_u (local.get $at) (i32.load offset=RUN_FILLED (local.get $run)))
        (i32.eqz (i32.and (call $state_of! (local.get $run)) (i32.const LARGE))))))
  (i32.store offset=RUN_SCANNED (local.get $run) (local.get $at))
  (i32.const 1))

(func $scan_survivors
  (local $run i32)
  (loop $again
    (local.set $run (global.get $pending))
    (if (local.get $run)
      (then
        (global.set $pending (i32.load offset=RUN_PENDING (local.get $run)))
        (drop (call $scan_run (local.get $run)))
        (br $again)))
    (br_if $again (call $scan_run (global.get $aged_page)))
    (br_if $again (call $scan_run (global.get $old_page)))))

(func $min! (param $a i32) (param $b i32) (result i32)
  (select (local.get $a) (local.get $b) (i32.lt_s (local.get $a) (local.get $b))))

(func $max! (param $a i32) (param $b i32) (result i32)
  (select (local.get $a) (local.get $b) (i32.gt_s (local.get $a) (local.get $b))))
