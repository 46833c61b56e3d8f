(** * Numbers in certificates

    [number bits] proves a comparison between terms without variables, by
    Interval at that many bits.  Interval does not know the library's own
    functions, so a certificate first bounds each of them with a tactic from
    here, and Interval reads those bounds from the context. *)

From Interval Require Import Tactic.
From Symbounds Require Export CertificateSums RulesFacts.

Ltac interval_at bits :=
  unfold decimal, Rpower, bernoulli_kl in *; interval with (i_prec bits).

Lemma power_of_numeral x p :
  0 < x -> Rpower x (IZR (Zpos p)) = x ^ Pos.to_nat p.
Proof.
  intros. now rewrite <- Rpower_pow, INR_IZR_INZ, Znat.positive_nat_Z.
Qed.

(** A real power is exact if its exponent is a small numeral. *)
Ltac exact_powers :=
  progress repeat match goal with
  | |- context [Rpower ?x (IZR (Zpos ?p))] =>
      lazymatch eval compute in (Pos.ltb p 200) with true => idtac end;
      let n := eval compute in (Pos.to_nat p) in
      rewrite (power_of_numeral x p) by lra; change (Pos.to_nat p) with n
  end.

(** An end of an enclosure can be the exact value, or very near it.  Those
    cases are slow, so they are not tried on a comparison that is false. *)
Ltac number bits := read_wholes;
  lazymatch goal with
  | |- _ /\ _ => split; number bits
  | |- _ = _ => equal
  | |- _ <> _ => interval_at bits
  | |- _ <= Rmin _ _ => apply Rmin_glb; number bits
  | |- Rmax _ _ <= _ => apply Rmax_lub; number bits
  | |- _ ?x ?y =>
      solve [ lra
            | interval_at bits
            | assert (y < x) by interval_at bits;
              fail 1 "this comparison of numbers is false"
            | exact_powers; lra
            | apply Rmax_Rle; first [ left; number bits | right; number bits ]
            | eapply Rle_trans; [apply Rmin_l | number bits]
            | eapply Rle_trans; [apply Rmin_r | number bits]
            | apply Req_le; unfold Q2R; cbn [QArith_base.Qnum QArith_base.Qden];
              equal
            | let more := eval compute in (16 * bits)%positive in
              interval_at more ]
  end.

Ltac closed_comparison :=
  lazymatch goal with
  | |- ?comparison =>
      assert_fails (idtac; match comparison with context [?v] => is_var v end)
  end;
  interval_at 256%positive.

#[export] Hint Extern 1 => closed_comparison : numbers.

Lemma floor_is n x : IZR n <= x < IZR n + 1 -> IZR n <= floor x <= IZR n.
Proof.
  intros [above below]. split.
  - rewrite <- (floor_of_integer (IZR n)) by integer. now apply floor_monotone.
  - pose proof (floor_range x). apply IZR_le, Z.lt_succ_r, lt_IZR.
    rewrite succ_IZR. unfold floor in *. lra.
Qed.

Lemma ceiling_is n x : IZR n - 1 < x <= IZR n -> IZR n <= ceiling x <= IZR n.
Proof.
  intros. pose proof (floor_is (- n) (- x)) as rounded.
  rewrite opp_IZR in rounded. unfold ceiling. lra.
Qed.

Ltac rounding bits := first [ apply floor_is | apply ceiling_is ]; number bits.

Lemma kl_at_zero q p : q = 0 -> bernoulli_kl q p = ln (1 / (1 - p)).
Proof. intros ->. unfold bernoulli_kl. rewrite Rminus_0_r. ring. Qed.

Lemma kl_inverse_above_start q t l : q <= 1 -> l <= q -> l <= kl_inverse q t.
Proof. intros. pose proof (kl_inverse_range q t). lra. Qed.

Lemma kl_inverse_below_one q t u : q <= 1 -> 1 <= u -> kl_inverse q t <= u.
Proof. intros. pose proof (kl_inverse_range q t). lra. Qed.

Ltac kl_inverse_bounds bits :=
  let by_kl rule :=
    solve [ apply rule; rewrite ?kl_at_zero by lra; number bits ] in
  split; [ first [ by_kl le_kl_inverse | by_kl kl_inverse_above_start ]
         | first [ by_kl kl_inverse_le | by_kl kl_inverse_below_one ] ].

(** Reduces each [whole] of a sum or product of numerals to one of a numeral. *)
Ltac whole_numerals :=
  repeat match goal with
  | known : ?n <= ?x <= ?n |- context [whole ?y] =>
      lazymatch y with context [x] => replace x with n by lra end
  | |- context [whole ?x] => progress ring_simplify x
  end.

(** Finishes with the enclosure of the bound that [fact] has. *)
Ltac by_enclosure enclosure fact :=
  generalize enclosure, fact; whole_numerals; intros; lra.

Ltac computation := vm_compute; reflexivity.

Lemma decimal_integer n x : decimal n 0 <= x <= decimal n 0 -> IZR n <= x
  <= IZR n.
Proof. unfold decimal. cbn. lra. Qed.

Ltac sauer_bounds bits :=
  whole_numerals; try apply decimal_integer;
  apply (binomial_sum_between bits); computation.

Lemma binomial_inverse_below_one k m delta u :
  1 <= u -> binomial_inverse k m delta <= u.
Proof. intros. apply binomial_inverse_least; intros; lra. Qed.

(** [c * 10 ^ e] stands between [delta] and the distribution function. *)
Ltac binomial_upper bits c e := whole_numerals;
  first [ apply binomial_inverse_below_one; lra
        | apply (binomial_inverse_below bits _ _ _ _ _ c e);
          [computation | number bits ..] ].

Lemma all_errors m delta :
  (0 <= m)%Z -> delta <= 1 -> 1
    <= binomial_inverse (IZR m) (whole (IZR m)) delta.
Proof.
  intros ?%IZR_le ?. apply le_binomial_inverse; [lra |].
  rewrite <- (INR_whole (IZR m)) at 2 by (easy || integer).
  rewrite binomial_cdf_whole. generalize (whole (IZR m)). intros n.
  enough (fewer_heads n 1 (S n) = 1) by lra.
  induction n; [apply fewer_heads_no_tosses | rewrite fewer_heads_pascal; lra].
Qed.

Ltac binomial_lower bits c e := whole_numerals;
  first [ apply all_errors; [easy | number bits]
        | apply (binomial_inverse_above bits _ _ _ _ _ c e);
          [computation | number bits ..] ].
