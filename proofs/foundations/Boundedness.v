(** * Bounded functions

    An expectation is linear and monotone on bounded functions only, so nearly
    every step leaves a goal [bounded (fun x => ...)]. The tactic [boundedness]
    closes it by following the shape of the expression down to a hypothesis
    [bounded f], [in_range f a b], [bounded_class F], [class_in_range F a b] or
    [pointwise_bounded F]. It unfolds a definition that it does not know, and
    consults the hint database [bounded], where later files add their cases. *)

From Symbounds Require Export RealFacts.

Section Closure.
Context {X : Type}.
Implicit Types f g : X -> R.

Lemma in_range_bounded f a b : in_range f a b -> bounded f.
Proof.
  intros range. exists (Rabs a + Rabs b). intros x. specialize (range x).
  split_Rabs; lra.
Qed.

Lemma bounded_const c : bounded (fun _ : X => c).
Proof. apply (in_range_bounded _ c c). intros x. lra. Qed.

Lemma bounded_ext f g : (forall x, f x = g x) -> bounded g -> bounded f.
Proof. intros same [M range]. exists M. intros x. now rewrite same. Qed.

Lemma bounded_add f g : bounded f -> bounded g -> bounded (fun x => f x + g x).
Proof.
  intros [M range_f] [N range_g]. exists (M + N). intros x.
  generalize (range_f x) (range_g x). lra.
Qed.

Lemma bounded_opp f : bounded f -> bounded (fun x => - f x).
Proof. intros [M range]. exists M. intros x. specialize (range x). lra. Qed.

Lemma bounded_mul f g : bounded f -> bounded g -> bounded (fun x => f x * g x).
Proof.
  intros [M range_f] [N range_g]. exists (M * N). intros x.
  generalize (range_f x) (range_g x). nra.
Qed.

Lemma bounded_pow f n : bounded f -> bounded (fun x => f x ^ n).
Proof.
  intros bounded_f. induction n; cbn; auto using bounded_const, bounded_mul.
Qed.

Lemma bounded_abs f : bounded f -> bounded (fun x => Rabs (f x)).
Proof.
  intros [M range]. exists M. intros x. specialize (range x). split_Rabs; lra.
Qed.

Lemma bounded_exp f : bounded f -> bounded (fun x => exp (f x)).
Proof.
  intros [M range]. apply (in_range_bounded _ 0 (exp M)). intros x.
  split; [apply exp_nonneg | apply exp_le, range].
Qed.

Lemma bounded_sqrt f : bounded f -> bounded (fun x => sqrt (f x)).
Proof.
  intros [M range]. apply (in_range_bounded _ 0 (sqrt M)). intros x.
  split; [apply sqrt_pos | apply sqrt_le_1_alt, range].
Qed.

Lemma bounded_indicator (A : X -> Prop) : bounded (fun x => indicator (A x)).
Proof. apply (in_range_bounded _ 0 1). intros x. apply indicator_range. Qed.

Lemma bounded_sign (b : X -> bool) : bounded (fun x => sign (b x)).
Proof. exists 1. intros x. destruct (b x); cbn; lra. Qed.

Lemma ramp_range rho u : 0 <= ramp rho u <= 1.
Proof. unfold ramp, Rmin, Rmax. repeat destruct (Rle_dec _ _); lra. Qed.

Lemma bounded_ramp (rho u : X -> R) : bounded (fun x => ramp (rho x) (u x)).
Proof. apply (in_range_bounded _ 0 1). intros x. apply ramp_range. Qed.

Lemma bounded_comp {Y} (f : Y -> R) (h : X -> Y) :
  bounded f -> bounded (fun x => f (h x)).
Proof. intros [M range]. now exists M. Qed.

Lemma bounded_class_comp {I Z} (F : I -> Z -> R) (i : X -> I) (z : X -> Z) :
  bounded_class F -> bounded (fun x => F (i x) (z x)).
Proof. intros [M range]. now exists M. Qed.

Lemma bounded_class_of_pairs {Z} (F : X -> Z -> R) :
  bounded (fun p => F (fst p) (snd p)) -> bounded_class F.
Proof. intros [M range]. exists M. intros x z. apply (range (x, z)). Qed.

Lemma bounded_expect {Z} (D : X -> law Z) (F : X -> Z -> R) :
  bounded_class F -> bounded (fun x => D x (F x)).
Proof. intros [M range]. exists M. auto using expect_between. Qed.

Lemma bounded_sup {I} (F : X -> I -> R) :
  bounded_class F -> bounded (fun x => sup (F x)).
Proof.
  intros [M range]. destruct (classic (inhabited I)) as [[i] | empty].
  - exists M. intros x. specialize (range x).
    pose proof (sup_between (F x) M i (fun j => proj2 (range j))).
    specialize (range i). lra.
  - apply (bounded_ext _ (fun _ => 0)); auto using sup_empty, bounded_const.
Qed.
End Closure.

(** ** Functions of a sample *)

Lemma sample_0 {Z} (s : sample Z 0) : s = no_points.
Proof. exact (match s with no_points => eq_refl end). Qed.

Lemma sample_S {Z m} (s : sample Z (S m)) : s = newest s ::: older s.
Proof. exact (match s with _ ::: _ => eq_refl end). Qed.

Lemma bounded_on_signs {m} (f : sample bool m -> R) : bounded f.
Proof.
  induction m as [| m IH].
  - apply (bounded_ext _ (fun _ => f no_points)), bounded_const.
    intros sigma. now rewrite (sample_0 sigma).
  - destruct (IH (fun sigma => f (true ::: sigma))) as [M if_true].
    destruct (IH (fun sigma => f (false ::: sigma))) as [N if_false].
    exists (M + N). intros sigma. rewrite (sample_S sigma).
    generalize (if_true (older sigma)) (if_false (older sigma)).
    destruct (newest sigma); lra.
Qed.

Section Totals.
Context {X Z : Type} (F : X -> Z -> R).

Lemma bounded_total {m} (s : X -> sample Z m) :
  bounded_class F -> bounded (fun x => total (F x) (s x)).
Proof.
  intros [M range]. exists (INR m * M). intros x.
  generalize (s x). clear s. induction s as [| k z s IH]; [cbn; lra |].
  rewrite S_INR. cbn [total]. specialize (range x z). lra.
Qed.

Lemma bounded_signed_total {m} (s : X -> sample Z m) sigma :
  bounded_class F -> bounded (fun x => signed_total (F x) (s x) (sigma x)).
Proof.
  intros [M range]. exists (INR m * M). intros x.
  generalize (s x) (sigma x). clear s sigma.
  induction s as [| k z s IH]; intros sigma; [cbn; lra |].
  rewrite S_INR. cbn [signed_total]. generalize (range x z) (IH (older sigma)).
  destruct (newest sigma); cbn [sign]; lra.
Qed.

(** On a fixed sample, a bound at each point is enough. *)
Lemma bounded_total_at {m} (s : sample Z m) :
  pointwise_bounded F -> bounded (fun x => total (F x) s).
Proof.
  intros bounded_F. induction s; cbn; auto using bounded_const, bounded_add.
Qed.

Lemma bounded_signed_total_at {m} (s : sample Z m) sigma :
  pointwise_bounded F -> bounded (fun x => signed_total (F x) s (sigma x)).
Proof.
  intros bounded_F. induction s as [| k z s IH]; cbn; [apply bounded_const |].
  apply bounded_add; auto using bounded_mul, bounded_sign.
Qed.
End Totals.

(** ** From one hypothesis to another *)

Lemma sign_valued_in_range {Z} (g : Z -> R) :
  sign_valued g -> in_range g (-1) 1.
Proof. intros values z. destruct (values z); lra. Qed.

Section Classes.
Context {Z I : Type} (F : I -> Z -> R).

Lemma class_in_range_bounded a b : class_in_range F a b -> bounded_class F.
Proof.
  intros range. apply bounded_class_of_pairs, (in_range_bounded _ a b).
  intros p. apply range.
Qed.

Lemma binary_class_in_range : binary_class F -> class_in_range F (-1) 1.
Proof. intros values i. apply sign_valued_in_range, values. Qed.

Lemma bounded_class_pointwise : bounded_class F -> pointwise_bounded F.
Proof. intros [M range] z. now exists M. Qed.
End Classes.

(** ** The tactic *)

Create HintDb bounded.

Ltac assumed_bounded f :=
  first [ assumption
        | eapply (in_range_bounded f); eassumption
        | eapply (in_range_bounded f), sign_valued_in_range; eassumption
        | solve [auto 2 with bounded nocore] ].

Ltac assumed_bounded_class F :=
  first [ assumption
        | eapply (class_in_range_bounded F); eassumption
        | eapply (class_in_range_bounded F), binary_class_in_range; assumption
        | solve [auto 2 with bounded nocore] ].

Ltac bounded_leaf :=
  match goal with
  | |- bounded (fun x => ?f (@?h x)) =>
      apply (bounded_comp f h); assumed_bounded f
  | |- bounded (fun x => ?F (@?i x) (@?z x)) =>
      apply (bounded_class_comp F i z); assumed_bounded_class F
  | at_each_point : pointwise_bounded ?F |- bounded (fun x => ?F (@?i x) ?z) =>
      exact (bounded_comp _ i (at_each_point z))
  | |- bounded _ => solve [auto 2 with bounded nocore]
  end.

Ltac head_of term :=
  lazymatch term with ?f _ => head_of f | _ => term end.

(** Unfolds the definition at the head of the function's body. *)
Ltac unfold_body :=
  lazymatch goal with
  | |- bounded (fun x : ?X => @?f x) =>
      let unfolded := constr:(fun x : X => ltac:(
        let body := eval cbv beta in (f x) in
        let name := head_of body in
        let body := eval unfold name in body in exact body)) in
      progress change (bounded unfolded)
  end.

Ltac boundedness :=
  cbv beta;
  lazymatch goal with
  | |- bounded_class ?F =>
      first [ assumed_bounded_class F
            | apply bounded_class_of_pairs; boundedness ]
  | |- pointwise_bounded _ => first [ assumption | intro; boundedness ]
  | |- @bounded (sample bool _) _ => apply bounded_on_signs
  | |- bounded (fun _ => ?c) => apply bounded_const
  | |- bounded (fun x => @?f x + @?g x) => apply (bounded_add f g); boundedness
  | |- bounded (fun x => @?f x - @?g x) =>
      apply (bounded_add f (fun x => - g x)); boundedness
  | |- bounded (fun x => - @?f x) => apply (bounded_opp f); boundedness
  | |- bounded (fun x => @?f x * @?g x) => apply (bounded_mul f g); boundedness
  | |- bounded (fun x => @?f x / ?c) =>
      apply (bounded_mul f (fun _ => / c)); boundedness
  | |- bounded (fun x => @?f x ^ ?n) => apply (bounded_pow f n); boundedness
  | |- bounded (fun x => Rabs (@?f x)) => apply (bounded_abs f); boundedness
  | |- bounded (fun x => exp (@?f x)) => apply (bounded_exp f); boundedness
  | |- bounded (fun x => sqrt (@?f x)) => apply (bounded_sqrt f); boundedness
  | |- bounded (fun x => indicator (@?A x)) => apply (bounded_indicator A)
  | |- bounded (fun x => sign (@?b x)) => apply (bounded_sign b)
  | |- bounded (fun x => ramp (@?rho x) (@?u x)) => apply (bounded_ramp rho u)
  | |- bounded (fun x => expect (@?D x) (@?F x)) =>
      apply (bounded_expect D F); boundedness
  | |- bounded (fun x => sup (@?F x)) => apply (bounded_sup F); boundedness
  | |- bounded (fun x => total (@?F x) (@?s x)) =>
      lazymatch s with
      | fun _ => ?fixed => apply (bounded_total_at F fixed)
      | _ => apply (bounded_total F s)
      end; boundedness
  | |- bounded (fun x => signed_total (@?F x) (@?s x) (@?sigma x)) =>
      lazymatch s with
      | fun _ => ?fixed => apply (bounded_signed_total_at F fixed sigma)
      | _ => apply (bounded_signed_total F s sigma)
      end; boundedness
  | |- bounded (fun x => _) =>
      first [ assumption | bounded_leaf | unfold_body; boundedness ]
  | |- bounded ?f =>
      first [ assumption | change (bounded (fun x => f x)); boundedness ]
  end.

(** Closes the side goals of a step: hypotheses, boundedness, linear facts. *)
Ltac routine := first [ assumption | boundedness | lra ].
