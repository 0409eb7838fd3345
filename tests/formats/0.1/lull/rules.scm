; The manifest makes everything here call-by-need, so no rule mentions laziness.

(builtin
  (data (List 'a) Nil (Cons 'a (List 'a)))

  ; Only directives and the REPL can use these.
  (define loadBytes : (-> string string) runtime.io:load-bytes)
  (define loadImage : (-> string (List (List int))) runtime.io:load-image)
  (define loadValue : (-> string 'a) runtime.io:load-value))

; Items

(rule program  $children)
(rule print    (run (runtime.text:print (prelude:show $value)) (runtime.text:print "\n")))
(rule class    (class $head $context $method))
(rule method   (method $name $scheme $default))
(rule instance (instance $head $context $method))

; A constructor needs all of its fields, so expressions use a curried function of the same name.
(rule data    (data ($name/name $parameter/type-variable) $variant) $variant/function)
(rule variant ($name/word $field))
(rule variant :as function (define ($name/name $field/fresh) (new $name/name $field/fresh)))

; Several equations are one match on all of the arguments.
(rule definition
  ($if $other
    (define $name ($if $scheme ($splice : $scheme))
      (fn ($first.parameter/fresh) (match (tuple $first.parameter/fresh) $first $other)))
    (define $name ($if $scheme ($splice : $scheme)) $first/alone)))
(rule equation ((tuple $parameter) ($if $guard ($splice :when $guard)) $body))
(rule equation :as alone
  ($if $guard
    ($at $guard ($reject :syntax "a guard needs another equation to fall back on"))
    ($if $parameter (fn ($parameter) $body) $body)))

; Types

(rule scheme        ($if $context (forall () $context $type) $type))
(rule context       :given ($children))
(rule predicate     ($class/name $type))
(rule function_type (-> $children))
(rule applied_type  ($children))
(rule list_type     (builtin:List $children))
(rule type_variable $self/type-variable)
(rule type_name     ($case $self ("Int" int) ("Bool" bool) ("String" string) (else $self/name)))

; Forms that patterns and expressions share

(rule variable $self/name)
(rule number   $self/int)
(rule string   $self/string)
(rule (group group_pattern) $children)
(rule (tuple tuple_pattern tuple_type) (tuple $children))
(rule (list list_pattern) ($fold-right (rest builtin:Nil) (item $children) (builtin:Cons $item $rest)))

; Patterns

(rule wildcard        _)
(rule name            ($case $self ("True" true) ("False" false) (else $self/word)))
(rule cons_pattern    (builtin:Cons $children))
(rule applied_pattern ($children))

; Expressions

(rule constructor ($case $self ("True" true) ("False" false) (else $self/name)))
(rule lambda      (fn ($parameter) $body))
(rule if          (if $children))
(rule let         (do (rec $binding) $body))
(rule application ($function $argument))
(rule case        (match $subject $arm))
(rule arm         ($pattern ($if $guard ($splice :when $guard)) $body))
(rule chain       ($infix $operator $operand))
(rule section     (fn (left#1 right#1) ($infix $operator left#1 right#1)))
(rule range       ($if $to (prelude:fromTo $from $to) (prelude:from $from)))

; A generator skips the items that its pattern does not match.
(rule comprehension
  ($fold-right (rest (builtin:Cons $item builtin:Nil)) (c $clause)
    ($case $c
      (filter (if $c.test $rest builtin:Nil))
      (else   (prelude:concatMap
                (fn (item#1) (match :quiet item#1 ($c.pattern $rest) (_ builtin:Nil)))
                $c.source)))))
(ignore generator filter)

(operators
  (:left  ("|>" ($right $left)))
  (:right ("||" (or $left $right)))
  (:right ("&&" (and $left $right)))
  (:none  ("==" (prelude:equal $left $right)) ("/=" (not (prelude:equal $left $right)))
          ("<" (prelude:less $left $right))   (">=" (not (prelude:less $left $right)))
          (">" (prelude:less $right $left))   ("<=" (not (prelude:less $right $left))))
  (:right ("::" (builtin:Cons $left $right))
          ("++" (prelude:append $left $right))
          ("<>" (runtime.text:concat $left $right)))
  (:left  ("+" (%int.add $left $right)) ("-" (%int.sub $left $right)))
  (:left  ("*" (%int.mul $left $right)) ("/" (%int.div $left $right)) ("%" (%int.rem $left $right)))
  (:right ("." (fn (x#1) ($left ($right x#1))))))
