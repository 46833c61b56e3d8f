(** * Step lemmas: derivatives

    The chain rule for each operator. A derivation applies them along a formula,
    to show that it is the primitive that it is claimed to be. *)

From Symbounds Require Import HoeffdingLemma.

Local Ltac by_rule rule :=
  intros; eapply derivative_eq; [apply rule; eassumption | unfold Rsqr].

Theorem derivative_of_constant (c x : R) :
  derivable_pt_lim (fun u => c) x 0.
Proof. apply (derivable_pt_lim_const c). Qed.

Theorem derivative_of_identity (x : R) :
  derivable_pt_lim (fun u => u) x 1.
Proof. apply derivable_pt_lim_id. Qed.

Theorem derivative_of_sum (w x y : R) (f g : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim g x w ->
  derivable_pt_lim (fun u => f u + g u) x (y + w).
Proof. apply (derivable_pt_lim_plus f g). Qed.

Theorem derivative_of_difference (w x y : R) (f g : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim g x w ->
  derivable_pt_lim (fun u => f u - g u) x (y - w).
Proof. apply (derivable_pt_lim_minus f g). Qed.

Theorem derivative_of_negation (x y : R) (f : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim (fun u => - (f u)) x (- (y)).
Proof. apply (derivable_pt_lim_opp f). Qed.

Theorem derivative_of_product (w x y : R) (f g : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim g x w ->
  derivable_pt_lim (fun u => f u * g u) x (y * g x + f x * w).
Proof. apply (derivable_pt_lim_mult f g). Qed.

Theorem derivative_of_quotient (w x y : R) (f g : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim g x w -> g x <> 0 ->
  derivable_pt_lim (fun u => f u / g u) x ((y * g x - f x * w) / g x ^ 2).
Proof. by_rule (derivable_pt_lim_div f g). now field. Qed.

Lemma chain_rule (outer f : R -> R) x y slope value :
  derivable_pt_lim f x y -> derivable_pt_lim outer (f x) slope ->
  slope * y = value -> derivable_pt_lim (fun u => outer (f u)) x value.
Proof. intros ? ? <-. now apply (derivable_pt_lim_comp f outer). Qed.

Theorem derivative_of_power (n : nat) (x y : R) (f : R -> R) :
  derivable_pt_lim f x y -> f x <> 0 ->
  derivable_pt_lim (fun u => f u ^ n) x (INR n * f x ^ n * y / f x).
Proof.
  intros inner nonzero.
  apply (chain_rule _ f x y _ _ inner (derivable_pt_lim_pow _ n)).
  destruct n; cbn [pow pred]; [cbn |]; now field.
Qed.

Theorem derivative_of_root (x y : R) (f : R -> R) :
  derivable_pt_lim f x y -> 0 < f x ->
  derivable_pt_lim (fun u => sqrt (f u)) x (y / (2 * sqrt (f x))).
Proof.
  intros inner positive.
  apply (chain_rule _ f x y _ _ inner (derivable_pt_lim_sqrt _ positive)).
  apply Rmult_comm.
Qed.

Theorem derivative_of_exponential (x y : R) (f : R -> R) :
  derivable_pt_lim f x y ->
  derivable_pt_lim (fun u => exp (f u)) x (exp (f x) * y).
Proof.
  intros inner.
  now apply (chain_rule _ f x y _ _ inner (derivable_pt_lim_exp _)).
Qed.

Theorem derivative_of_logarithm (x y : R) (f : R -> R) :
  derivable_pt_lim f x y -> 0 < f x ->
  derivable_pt_lim (fun u => ln (f u)) x (y / f x).
Proof.
  intros inner positive.
  apply (chain_rule _ f x y _ _ inner (derivable_pt_lim_ln _ positive)).
  apply Rmult_comm.
Qed.

Theorem derivative_of_real_power (w x y : R) (f g : R -> R) :
  derivable_pt_lim f x y -> derivable_pt_lim g x w -> 0 < f x ->
  derivable_pt_lim (fun u => Rpower (f u) (g u)) x (Rpower (f x) (g x) * (w * ln
    (f x) + g x * y / f x)).
Proof.
  intros. unfold Rpower.
  apply (derivative_of_exponential x _ (fun u => g u * ln (f u))).
  unfold Rdiv. rewrite Rmult_assoc.
  apply (derivative_of_product _ x w g (fun u => ln (f u))); [easy |].
  now apply derivative_of_logarithm.
Qed.
