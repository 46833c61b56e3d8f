(** * Side conditions

    Coq gives a value to [1 / 0], [sqrt (-1)] and [ln 0], so nearly every step
    about a bound first needs the sign of some subterm.
    The tactic [side_condition]
    proves such facts: that a term is positive, non-negative or not zero, and
    small comparisons such as [1 <= exp 1 * m / d].

    It follows the shape of the term where it can: a product of positive
    factors is positive.  Where it cannot, it notes what is known of each root,
    logarithm and exponential in the goal, clears the denominators, and calls
    Coq's arithmetic.  It is incomplete, so its failure says nothing. *)

From Coq Require Export Reals Lra Lia Psatz.
From Coquelicot Require Import Rcomplements.
Open Scope R_scope.

Lemma numeral_positive p : 0 < IZR (Zpos p).
Proof. now apply IZR_lt. Qed.

Lemma inverse_nonnegative x : 0 <= x -> 0 <= / x.
Proof.
  intros [positive | <-].
  - now apply Rlt_le, Rinv_0_lt_compat.
  - rewrite Rinv_0. apply Rle_refl.
Qed.

Lemma log_nonnegative x : 1 <= x -> 0 <= ln x.
Proof. intros. rewrite <- ln_1. apply ln_le; lra. Qed.

Lemma log_positive x : 1 < x -> 0 < ln x.
Proof. intros. rewrite <- ln_1. apply ln_increasing; lra. Qed.

Lemma log_negative x : 0 < x -> x < 1 -> ln x < 0.
Proof. intros. rewrite <- ln_1. now apply ln_increasing. Qed.

Lemma log_nonpositive x : 0 < x -> x <= 1 -> ln x <= 0.
Proof. intros. rewrite <- ln_1. now apply ln_le. Qed.

Lemma log_monotone x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. apply ln_le. Qed.

Lemma exp_monotone x y : x <= y -> exp x <= exp y.
Proof. intros [less | ->]; [now apply Rlt_le, exp_increasing | lra]. Qed.

Lemma exp_below_one x : x < 0 -> exp x < 1.
Proof. rewrite <- exp_0. apply exp_increasing. Qed.

Lemma exp_at_most_one x : x <= 0 -> exp x <= 1.
Proof. rewrite <- exp_0. apply exp_monotone. Qed.

Lemma e_between_2_and_3 : 2 < exp 1 <= 3.
Proof. split; [pose proof (exp_ineq1 1); lra | apply exp_le_3]. Qed.

Lemma pi_between_3_and_4 : 3 < PI <= 4 /\ 9 < PI ^ 2.
Proof. pose proof PI2_3_2. pose proof PI_4. nra. Qed.

Lemma root_at_least_one x : 1 <= x -> 1 <= sqrt x.
Proof. rewrite <- sqrt_1 at 2. apply sqrt_le_1_alt. Qed.

Lemma le_by_difference x y : 0 <= y - x -> x <= y.
Proof. lra. Qed.

Lemma lt_by_difference x y : 0 < y - x -> x < y.
Proof. lra. Qed.

(** ** Hooks that later files fill *)

(** Decides a comparison of numbers; certificates put [interval] here. *)
Create HintDb numbers.
Ltac numeric := solve [ auto 1 with numbers nocore ].

(** Lemmas on the sign and the monotonicity of the library's own functions. *)
Create HintDb side_conditions.

(** ** What is known of each function in the goal *)

(** Marks a term whose facts are in the context already. *)
Inductive noted (x : R) : Prop := Noted.

Ltac first_time x :=
  lazymatch goal with
  | _ : noted x |- _ => fail
  | _ => pose proof (Noted x)
  end.

(** Adds the conclusion of a lemma, if [prove] can show its premises. *)
Ltac note lemma prove :=
  lazymatch type of lemma with
  | ?premise -> _ =>
      let holds := fresh in
      assert (holds : premise) by prove; note (lemma holds) prove
  | _ => pose proof lemma
  end.

Ltac note_functions prove :=
  repeat match goal with
  | |- context [INR ?n] => first_time (INR n); pose proof (pos_INR n)
  | |- context [PI] => first_time PI; pose proof pi_between_3_and_4
  | |- context [?x ^ ?n] =>
      first_time (x ^ n); try note (pow_R1_Rle x n) ltac:(lra)
  | |- context [exp 1] => first_time (exp 1); pose proof e_between_2_and_3
  | |- context [sqrt ?x] =>
      first_time (sqrt x); pose proof (sqrt_pos x);
      try first [ note (root_at_least_one x) lra | note (sqrt_lt_R0 x) prove ];
      try note (sqrt_sqrt x) prove
  | |- context [ln ?x] =>
      first_time (ln x);
      try first [ note (log_positive x) prove | note (log_nonnegative x) prove
                | note (log_negative x) prove | note (log_nonpositive x) prove ]
  | |- context [exp ?x] =>
      first_time (exp x); pose proof (exp_pos x); pose proof (exp_ineq1_le x);
      try first [ note (exp_below_one x) prove
        | note (exp_at_most_one x) prove ]
  end.

(** Calls [action] once on each ordered pair of arguments of [f]. *)
Ltac for_pairs f action :=
  repeat match goal with
  | |- context [f ?x] =>
      match goal with
      | |- context [f ?y] =>
          assert_fails constr_eq x y; first_time (f x - f y); try action x y
      end
  end.

Ltac note_order prove :=
  for_pairs ln ltac:(fun x y => note (log_monotone x y) prove);
  for_pairs sqrt ltac:(fun x y => note (sqrt_le_1_alt x y) prove);
  for_pairs exp ltac:(fun x y => note (exp_monotone x y) prove).

Ltac split_cases :=
  unfold Rmin, Rmax, Rabs;
  repeat match goal with
  | |- context [Rle_dec ?x ?y] =>
      lazymatch constr:((x, y)) with
      | context [Rle_dec] => fail
      | _ => destruct (Rle_dec x y) as [? | ?%Rnot_le_lt]
      end
  | |- context [Rcase_abs ?x] => destruct (Rcase_abs x)
  end.

(** ** The tactic *)

(** Turns a comparison into one between zero and a polynomial. *)
Ltac clear_denominators prove :=
  lazymatch goal with |- context [/ _] => idtac end;
  first [ apply le_by_difference | apply lt_by_difference ];
  lazymatch goal with |- _ 0 ?difference => field_simplify difference end;
  [ unfold Rdiv;
    try first [ apply Rmult_le_pos; [| apply inverse_nonnegative; prove]
              | apply Rmult_lt_0_compat; [| apply Rinv_0_lt_compat; prove] ]
  | prove .. ].

(** [nra] multiplies all pairs of hypotheses, and can take minutes to fail.
    So it gets none about a function that the goal lacks, and little time. *)
Ltac nonlinear :=
  repeat match goal with
  | fact : _ ?x ?y |- _ =>
      lazymatch type of x with R => idtac end;
      match constr:((x, y)) with context [?f ?u] =>
        lazymatch f with sqrt => idtac | ln => idtac | exp => idtac end;
        lazymatch goal with |- context [f u] => fail | _ => clear fact end
      end
  end;
  timeout 5 nra.

Ltac sign_by_shape prove :=
  lazymatch goal with
  | |- 0 < IZR (Zpos _) => apply numeral_positive
  | |- 0 <= IZR (Zpos _) => apply Rlt_le, numeral_positive
  | |- 0 <= INR _ => apply pos_INR
  | |- 0 < _ * _ => apply Rmult_lt_0_compat; prove
  | |- 0 <= _ * _ => apply Rmult_le_pos; prove
  | |- 0 < / _ => apply Rinv_0_lt_compat; prove
  | |- 0 <= / _ => apply inverse_nonnegative; prove
  | |- 0 < _ ^ _ => apply pow_lt; prove
  | |- 0 <= _ ^ _ => first [ apply pow2_ge_0 | apply pow_le; prove ]
  | |- 0 <= _ + _ => apply Rplus_le_le_0_compat; prove
  | |- 0 < _ + _ =>
      first [ apply Rplus_le_lt_0_compat; prove
            | apply Rplus_lt_le_0_compat; prove ]
  | |- 0 < sqrt _ => apply sqrt_lt_R0; prove
  | |- 0 <= sqrt _ => apply sqrt_pos
  | |- 0 < exp _ => apply exp_pos
  | |- 0 <= exp _ => apply Rlt_le, exp_pos
  | |- 0 < Rpower _ _ => apply exp_pos
  | |- 0 <= Rpower _ _ => apply Rlt_le, exp_pos
  | |- 0 < ln _ => apply log_positive; prove
  | |- 0 <= ln _ => apply log_nonnegative; prove
  | |- 0 <= Rabs _ => apply Rabs_pos
  | |- 1 <= _ ^ _ => apply pow_R1_Rle; prove
  | |- _ <= Rmin _ _ => apply Rmin_glb; prove
  | |- _ < Rmin _ _ => apply Rmin_glb_lt; prove
  | |- Rmax _ _ <= _ => apply Rmax_lub; prove
  | |- _ <= Rmax _ _ => apply Rmax_Rle; first [ left; prove | right; prove ]
  | |- Rmin _ _ <= _ =>
      first [ eapply Rle_trans; [apply Rmin_l | prove]
            | eapply Rle_trans; [apply Rmin_r | prove] ]
  | |- _ => solve [ auto 2 with side_conditions nocore ]
  end.

Ltac sign_by_arithmetic prove :=
  unfold Rpower; note_functions prove;
  first [ lra
        | note_order prove; split_cases;
          first [ lra | clear_denominators prove; nonlinear | nonlinear ] ].

(** [side_condition] for a goal in which [x / y] has been written [x * / y]. *)
Ltac side := idtac;
  lazymatch goal with
  | |- True => exact I
  | |- _ /\ _ => split; side
  | |- _ > _ => apply Rlt_gt; side
  | |- _ >= _ => apply Rle_ge; side
  | |- _ <> _ =>
      first [ assumption
            | apply Rgt_not_eq, Rlt_gt; side
            | apply Rlt_not_eq; side
            | apply Rmult_integral_contrapositive_currified; side
            | apply pow_nonzero; side
            | lra ]
  | |- 0 <= ln _ => solve [ assumption | sign_by_shape side | lra | numeric ]
  | |- 0 < ln _ => solve [ assumption | sign_by_shape side | lra | numeric ]
  | |- _ =>
      solve [ assumption
            | sign_by_shape side
            | lra
            | sign_by_arithmetic side
            | numeric ]
  end.

Ltac side_condition := unfold Rdiv in *; side.
