;; The heap's pages.
;;
;; Linear memory above the shadow stack is handed out in runs of 64 KiB pages. The first page of
;; memory is a table with a byte of state for every page, so `(i32.load8_u (address >> PAGE_BITS))`
;; tells a pointer's generation. A run starts with a header, whose fields are the RUN_* offsets,
;; and holds either many small objects or a single large one.

;; The numbers of the heap's first page, and of the page where the search for a free one resumes.
(global $first_page (mut i32) (i32.const 0))
(global $rover (mut i32) (i32.const 0))

;; The runs of each generation, linked through RUN_NEXT, and how many pages the old ones cover.
(global $young_runs (mut i32) (i32.const 0))
(global $old_runs (mut i32) (i32.const 0))
(global $old_pages (mut i32) (i32.const 0))

;; Makes memory at least this many pages longer.
(func $grow (param $pages i32)
  (local $start i32) (local $room i32)
  (local.set $room
    (i32.sub (i32.add (global.get $first_page) (global.get $heap_budget)) (memory.size)))
  (if (i32.gt_s (local.get $pages) (local.get $room))
    (then (call $out_of_memory)))
  ;; Growing is slow in some engines, so ask for an eighth more before settling for the least.
  (local.set $start
    (memory.grow
      (call $min!
        (i32.add (local.get $pages) (i32.shr_u (memory.size) (i32.const 3)))
        (local.get $room))))
  (if (i32.lt_s (local.get $start) (i32.const 0))
    (then (local.set $start (memory.grow (local.get $pages)))))
  (if (i32.lt_s (local.get $start) (i32.const 0))
    (then (call $out_of_memory)))
  (memory.fill (local.get $start) (i32.const FREE) (i32.sub (memory.size) (local.get $start))))

;; The number of the first of this many free pages in a row. Taking the lowest that fit reuses
;; pages that are already resident.
(func $find_pages (param $pages i32) (result i32)
  (local $page i32) (local $found i32) (local $end i32)
  (local.set $page (global.get $rover))
  (local.set $end (memory.size))
  (loop $search
    (if (i32.eq (local.get $page) (local.get $end))
      (then
        (call $grow (i32.sub (local.get $pages) (local.get $found)))
        (local.set $end (memory.size))))
    (if (i32.eq (i32.load8_u (local.get $page)) (i32.const FREE))
      (then (local.set $found (i32.add (local.get $found) (i32.const 1))))
      (else
        (local.set $found (i32.const 0))
        (if (i32.eq (local.get $page) (global.get $rover))
          (then (global.set $rover (i32.add (local.get $page) (i32.const 1)))))))
    (local.set $page (i32.add (local.get $page) (i32.const 1)))
    (br_if $search (i32.lt_u (local.get $found) (local.get $pages))))
  (i32.sub (local.get $page) (local.get $pages)))

;; An empty run that belongs to no generation.
(func $take_run (param $pages i32) (result i32)
  (local $run i32)
  (local.set $run (call $find_pages (local.get $pages)))
  (memory.fill (local.get $run) (i32.const FIXED) (local.get $pages))
  (local.set $run (i32.shl (local.get $run) (i32.const PAGE_BITS)))
  (i32.store offset=RUN_PAGES (local.get $run) (local.get $pages))
  (i32.store offset=RUN_FILLED (local.get $run) (i32.add (local.get $run) (i32.const RUN_HEADER)))
  (local.get $run))

;; Puts a run in the generation that its new state names, with nothing in it scanned. Pointers
;; lead only to the start of an object, so only a run's first page needs a state.
(func $enlist (param $run i32) (param $state i32) (result i32)
  (i32.store8 (i32.shr_u (local.get $run) (i32.const PAGE_BITS)) (local.get $state))
  (i32.store offset=RUN_SCANNED (local.get $run) (i32.add (local.get $run) (i32.const RUN_HEADER)))
  (if (i32.and (local.get $state) (i32.const YOUNG))
    (then
      (i32.store offset=RUN_NEXT (local.get $run) (global.get $young_runs))
      (global.set $young_runs (local.get $run)))
    (else
      (i32.store offset=RUN_NEXT (local.get $run) (global.get $old_runs))
      (global.set $old_runs (local.get $run))
      (global.set $old_pages
        (i32.add (global.get $old_pages) (i32.load offset=RUN_PAGES (local.get $run))))))
  (local.get $run))

(func $release_run (param $run i32)
  ;; Under stress, a pointer that the collector was not shown must lead to nonsense: every word
  ;; becomes a pointer beyond the end of memory.
  (if (i32.const STRESS)
    (then
      (memory.fill
        (i32.add (local.get $run) (i32.const RUN_HEADER))
        (i32.const 0xfd)
        (i32.sub
          (i32.load offset=RUN_FILLED (local.get $run))
          (i32.add (local.get $run) (i32.const RUN_HEADER))))))
  (memory.fill
    (i32.shr_u (local.get $run) (i32.const PAGE_BITS))
    (i32.const FREE)
    (i32.load offset=RUN_PAGES (local.get $run))))

(func $state_of! (param $address i32) (result i32)
  (i32.load8_u (i32.shr_u (local.get $address) (i32.const PAGE_BITS))))
