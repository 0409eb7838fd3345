; imp: an imperative language with inferred types. A program starts at `fn main()`.

;; Declarations

(rule program
  $children
  ($each (item $children)
    ($case $item
      (function ($case $item.name ("main" (run ($item.name ()))) (else)))
      (else))))

(rule import   (import $name :open))
(rule constant (define $name $value))

; Parameters are variables. A function with a result type must leave by `return`.
(rule function
  (define ($name ($or $parameter ()))
    ($each (it $parameter) (var $it.name $it.name))
    (the ($or $result unit)
      (labelled return
        $body
        ($if $result (%fail "this function ended without `return`") ())))))

(rule parameter ($if $type (the $type $name) $name))

(rule record  (data $head ($head.name/word $member)))
(rule member  (:named $name :mutable $type))
(rule enum    (data $head $variant))
(rule variant ($name $type))

;; Types

(rule named_type    ($if $argument ($name/word $argument) $name/word))
(rule array_type    (array $children))
(rule function_type (-> ($or $parameter unit) $result))
(rule type_variable $self/type-variable)

;; Statements

(rule block      (do $children ()))
(rule evaluation $children)
(rule variable   (($if "var" var let) $name ($if $type (the $type $value) $value)))
(rule return     (exit return ($or $value ())))
(rule break      (exit break ()))
(rule continue   (exit continue ()))
(rule if         (if $condition $then ($or $else ())))
(rule while      (labelled break (while $condition (labelled continue $body))))
(rule match      (match $value $arm))
(rule arm        ($pattern/pattern $body))

(rule for
  (labelled break
    ($if $end
      (for ($name $value $end) (labelled continue $body))
      (do (let items#1 $value)
          (for (index#1 0 (%array.length items#1))
            (let $name (%array.get items#1 index#1))
            (labelled continue $body))))))

; The parts of the target are evaluated once, even by `+=`.
(rule assignment
  ($case $target
    (name (set $target ($infix $operator $target $value)))
    (index
      (do (let items#1 $target.array)
          (let index#1 $target.index)
          (%array.set items#1 index#1 ($infix $operator (%array.get items#1 index#1) $value))))
    (field
      (do (let owner#1 $target.record)
          (set (get owner#1 $target.name) ($infix $operator (get owner#1 $target.name) $value))))
    (else ($at $target ($reject "`" $target "` cannot be assigned to")))))

; `print` ends the line, and `write` does not.
(rule print
  ($each (item $children) (runtime.text:print (builtin:show $item)))
  ($if "print" (runtime.text:print "\n")))

;; Expressions

(operators
  (:right ("=" $right)
          ("+=" (%int.add $left $right))
          ("-=" (%int.sub $left $right))
          ("*=" (%int.mul $left $right)))
  (:left  ("||" (or $left $right)))
  (:left  ("&&" (and $left $right)))
  (:none  ("==" (builtin:equal? $left $right))
          ("!=" (not (builtin:equal? $left $right)))
          ("<"  (%int.lt $left $right))
          ("<=" (%int.le $left $right))
          (">"  (not (%int.le $left $right)))
          (">=" (not (%int.lt $left $right))))
  (:left  ("+"  (%int.add $left $right))
          ("-"  (%int.sub $left $right))
          ("++" (runtime.text:concat $left $right)))
  (:left  ("*"  (%int.mul $left $right))
          ("/"  (%int.div $left $right))
          ("%"  (%int.rem $left $right))))

(rule binary        ($infix $operator $left $right))
(rule unary         ($case $operator ("-" (%int.sub 0 $value)) ("!" (not $value))))
(rule call          (call $function ($or $argument ())))
(rule index         (%array.get $array $index))
(rule field         (get $record $name))
(rule construction  ($name $argument))
(rule record_value  (record $name $member))
(rule initialiser   ($name $value))
(rule array         (array $children))
(rule parenthesised $children)

(rule name                  $self/name)
(rule (capitalised boolean) $self/word)
(rule integer               $self/int)
(rule float                 $self/float)
(rule string                $self/string)
(rule character             $self/char)

;; Patterns, which the grammar reads as expressions

(rule name         :as pattern ($case $self ("_" _) (else $self/name)))
(rule construction :as pattern ($name $argument/pattern))
(rule array        :as pattern (array $children/pattern))
(rule (binary unary call index field record_value parenthesised) :as pattern
  ($reject :syntax "`" $self "` is not a pattern"))

;; What cannot be written in imp. The rest of the library is in prelude.imp.

(builtin
  ; Only directives and the REPL can use these.
  (define load_bytes : (-> string string) runtime.io:load-bytes)
  (define load_image : (-> string (array (array int))) runtime.io:load-image)
  (define load_audio : (-> string (array (array float))) runtime.io:load-audio)
  (define load_value : (-> string 'a) runtime.io:load-value)

  (define (equal? a b)
    (runtime.value:equal (fn (_) (%fail "functions cannot be compared")) a b))

  (class (Printable 'a) (method show (-> 'a string)))
  (instance (Printable string) (define (show text) text))
  (instance (Printable int) (define (show n) (runtime.text:of-int n)))
  (instance (Printable float) (define (show x) (runtime.decimal:shortest x)))
  (instance (Printable bool) (define (show truth) (if truth "true" "false")))
  (instance (Printable (array 'a)) :given ((Printable 'a))
    (define (show items)
      (var text "[")
      (for (index 0 (%array.length items))
        (when (%int.lt 0 index) (set text (runtime.text:concat text ", ")))
        (set text (runtime.text:concat text (show (%array.get items index)))))
      (runtime.text:concat text "]"))))
