(** * One bound is at most another

    The tactic [at_most] proves the inequalities by which a bound is weakened.
    It tries three ways, the cheapest first.

    - The two sides have one shape, and each part moves the right way.
    - Each term on the left is at most some term on the right.  Terms with
      roots are compared by their squares.
    - The field's stock lemmas give it: the root is subadditive and concave,
      [1 + x <= exp x], and [ln x <= x - 1].

    It is incomplete, so its failure says nothing. *)

From Symbounds Require Export TacticsEqual.

(** ** The same shape *)

Lemma product_by_nonpositive x y z : z <= 0 -> y <= x -> z * x <= z * y.
Proof. nra. Qed.

Lemma power_monotone x y n : 0 <= x -> x <= y -> x ^ n <= y ^ n.
Proof. intros. now apply pow_incr. Qed.

Lemma min_monotone a b c d : a <= c -> b <= d -> Rmin a b <= Rmin c d.
Proof. split_cases; lra. Qed.

Lemma max_monotone a b c d : a <= c -> b <= d -> Rmax a b <= Rmax c d.
Proof. split_cases; lra. Qed.

Lemma difference_monotone a b c d : a <= c -> d <= b -> a - b <= c - d.
Proof. lra. Qed.

(** Later files add the library's own increasing functions. *)
Ltac increasing_function := fail.

Ltac same_shape prove := idtac;
  lazymatch goal with
  | |- _ + _ <= _ + _ => apply Rplus_le_compat; prove
  | |- _ - _ <= _ - _ => apply difference_monotone; prove
  | |- - _ <= - _ => apply Ropp_le_contravar; prove
  | |- ?z * _ <= ?z * _ =>
      first [ apply Rmult_le_compat_l; [side | prove]
            | apply product_by_nonpositive; [side | prove] ]
  | |- ?x * ?z <= ?y * ?z =>
      rewrite (Rmult_comm x z), (Rmult_comm y z); same_shape prove
  | |- _ * _ <= _ * _ => apply Rmult_le_compat; [side | side | prove | prove]
  | |- / _ <= / _ => apply Rinv_le_contravar; [side | prove]
  | |- _ ^ ?n <= _ ^ ?n => apply power_monotone; [side | prove]
  | |- sqrt _ <= sqrt _ => apply sqrt_le_1_alt; prove
  | |- ln _ <= ln _ => apply log_monotone; [side | prove]
  | |- exp _ <= exp _ => apply exp_monotone; prove
  | |- Rpower _ _ <= Rpower _ _ => unfold Rpower; same_shape prove
  | |- Rmin _ _ <= Rmin _ _ => apply min_monotone; prove
  | |- Rmax _ _ <= Rmax _ _ => apply max_monotone; prove
  | |- _ <= Rmin _ _ => apply Rmin_glb; prove
  | |- Rmax _ _ <= _ => apply Rmax_lub; prove
  | |- _ => increasing_function; solve [ prove | side ]
  end.

(** For two sides that differ only where a hypothesis compares them. *)
Ltac monotone_products := idtac;
  lazymatch goal with
  | |- ?x <= ?x => apply Rle_refl
  | |- _ => solve [ assumption | same_shape monotone_products | lra ]
  end.

Ltac monotone := unfold Rdiv in *; monotone_products.

(** ** Stock lemmas *)

Lemma root_subadditive x y :
  0 <= x -> 0 <= y -> sqrt (x + y) <= sqrt x + sqrt y.
Proof.
  intros. pose proof (sqrt_pos x). pose proof (sqrt_pos y).
  rewrite <- (sqrt_square (sqrt x + sqrt y)) by lra. apply sqrt_le_1_alt.
  pose proof (sqrt_sqrt x). pose proof (sqrt_sqrt y). nra.
Qed.

Lemma log_below_tangent x : 0 < x -> ln x <= x - 1.
Proof.
  intros. pose proof (exp_ineq1_le (ln x)) as tangent.
  rewrite exp_ln in tangent; lra.
Qed.

Lemma log_above_inverse x : 0 < x -> 1 - / x <= ln x.
Proof.
  intros positive.
  pose proof (log_below_tangent _ (Rinv_0_lt_compat x positive)) as tangent.
  rewrite ln_Rinv in tangent; lra.
Qed.

Lemma le_by_squares x y : 0 <= y -> x ^ 2 <= y ^ 2 -> x <= y.
Proof. nra. Qed.

Inductive stocked (x : R) : Prop := Stocked.

Ltac once_for x :=
  lazymatch goal with
  | _ : stocked x |- _ => fail
  | _ => pose proof (Stocked x)
  end.

(** The square of a difference of roots gives concavity, and the inequality
    between the arithmetic and geometric means. *)
Ltac note_stock_lemmas :=
  repeat match goal with
  | |- context [ln ?x] =>
      once_for (ln x);
      try (note (log_below_tangent x) side; note (log_above_inverse x) side)
  | |- context [sqrt (?x + ?y)] =>
      once_for (sqrt (x + y)); try note (root_subadditive x y) side
  | |- context [sqrt ?x] =>
      match goal with
      | |- context [sqrt ?y] =>
          assert_fails constr_eq x y; once_for (sqrt x - sqrt y);
          pose proof (pow2_ge_0 (sqrt x - sqrt y))
      end
  end.

(** ** Products of roots and logarithms *)

Ltac expand_squares :=
  lazymatch goal with
  | |- ?x <= ?y =>
      apply le_by_difference; field_simplify (y - x); [unfold Rdiv | side_condition ..]
  end;
  repeat match goal with
  | |- context [sqrt ?x ^ S (S ?n)] => rewrite (power_of_root x n) by side
  end;
  rewrite ?pow_O, ?pow_1.

Ltac by_arithmetic :=
  solve [ sign_by_arithmetic side
        | note_stock_lemmas; sign_by_arithmetic side
        | note_functions side; note_order side;
          repeat match goal with
          | fact : context [ln _] |- _ =>
              lazymatch type of fact with _ <= _ => revert fact | _ < _ => revert fact end
          end;
          progress (split_logs; repeat split_numeral ln log_of_numeral);
          intros; sign_by_arithmetic side ].

Ltac by_squares :=
  lazymatch goal with |- context [sqrt _] => idtac end;
  apply le_by_squares; [side |];
  split_roots; identify_roots equal_products; expand_squares;
  solve [ side | by_arithmetic ].

(** ** Term by term *)

Ltac some_term x action :=
  lazymatch x with
  | ?a + ?b => first [ some_term a action | some_term b action ]
  | _ => action x
  end.

Ltac without term x :=
  lazymatch x with
  | term => constr:(0)
  | ?a + ?b =>
      match constr:(tt) with
      | _ => let a := without term a in
             lazymatch a with 0 => b | _ => constr:(a + b) end
      | _ => let b := without term b in
             lazymatch b with 0 => a | _ => constr:(a + b) end
      end
  end.

(** Removes a term from each side, if [prove] can order the two. *)
Ltac cancel_pair prove :=
  lazymatch goal with
  | |- ?x <= ?y =>
      some_term x ltac:(fun t => some_term y ltac:(fun u =>
        assert_fails constr_eq t 0; assert_fails constr_eq (t <= u) (x <= y);
        let ordered := fresh in
        assert (ordered : t <= u) by prove;
        let x' := without t x in
        let y' := without u y in
        cut (x' <= y'); [lra | clear ordered]))
  end.

Ltac equal_terms := idtac;
  lazymatch goal with
  | |- ?t <= ?t => apply Rle_refl
  | |- ?t <= ?u =>
      has_variables_of t u; has_variables_of u t; apply Req_le; equal_products
  end.

Ltac at_most_products := idtac;
  lazymatch goal with
  | |- ?x <= ?x => apply Rle_refl
  | |- _ =>
      solve [ lra
            | repeat cancel_pair equal_terms;
              solve [ lra
                    | lazymatch goal with |- 0 <= _ => side end
                    | same_shape at_most_products
                    | apply Req_le; equal_products
                    | by_squares
                    | cancel_pair at_most_products; at_most_products
                    | side
                    | by_arithmetic ] ]
  end.

Ltac at_most :=
  unfold Rdiv in *; try apply Rle_ge;
  lazymatch goal with
  | |- _ <= _ => solve [ lra | numeric | remove_powers; at_most_products ]
  | |- _ = _ => equal
  | |- _ => solve [ side | by_arithmetic ]
  end.
