(** * Chernoff's method

    The moment generating functions of independent terms multiply, and Markov's
    inequality turns the product into a tail. Each exponential tail for a mean
    is this at the best [t].

    A variable in [0, 1] has [psi = mu (e^t - 1 - t)], which at
    [t = ln (1 +- gamma)] gives the multiplicative bounds. *)

From Symbounds Require Export Markov FiniteClass.

Lemma mean_exp_total {Z} (laws : nat -> law Z) (X : nat -> Z -> R) mu t psi m :
  (forall k, (k < m)%nat -> log_mgf_at_most (laws k) (X k) (mu k) t (psi k)) ->
  log_mgf_at_most (independent laws m) (indexed_total X)
                  (sum_below m mu) t (sum_below m psi).
Proof.
  induction m as [| m IH]; intros each.
  { apply mean_at_most_point, exp_le. cbn. lra. }
  apply mean_at_most_independent
    with (h := fun z => exp (sum_below m psi + t * (X m z - mu m))).
  - intros z. apply (mean_exp_shift _ (t * (X m z - mu m)) _ _
                       (IH ltac:(auto))); intros; cbn; lra.
  - apply (mean_exp_shift _ (sum_below m psi) _ _ (each m (le_n _)));
      intros; cbn; lra.
Qed.

(** For a [t] of either sign, and any event. *)
Lemma Pr_mean_le_exp {Z} {D : law Z} {X mu t psi} m c (A : sample Z m -> Prop) :
  log_mgf_at_most D X mu t psi -> 1 <= INR m ->
  (forall s, A s -> c <= t * (mean X s - mu)) ->
  Pr (iid D m) A <= exp (- INR m * (c - psi)).
Proof.
  intros mgf size large. unfold iid.
  rewrite (Pr_le_mean_exp _ (INR m * c) _
    (mean_exp_total (fun _ => D) (fun _ => X) _ t _ m (fun _ _ => mgf))).
  - rewrite sum_below_const. apply exp_le. lra.
  - intros s far%large. replace (indexed_total _ s) with (total X s).
    + rewrite sum_below_const, total_of_mean by easy. nra.
    + clear. induction s; cbn; congruence.
Qed.

Theorem chernoff_method {Z} (D : law Z) X mu m t psi epsilon :
  log_mgf_at_most D X mu t psi -> 1 <= INR m -> 0 <= t ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * (t * epsilon - psi)).
Proof.
  intros mgf size nonneg. apply (Pr_mean_le_exp m _ _ mgf size). intros. nra.
Qed.

(** For either sign of [t]; HoeffdingLemma.v has [t >= 0]. *)
Lemma bounded_mgf_le {Z} (D : law Z) X a b t : in_range X a b ->
  D (fun z => exp (t * (X z - D X))) <= exp (t ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros range.
  destruct (Rle_dec 0 t); [now apply hoeffding_lemma |].
  rewrite (expect_ext D _ (fun z => exp (- t * (- X z - D (fun z => - X z))))).
  - apply in_range_opp in range.
    rewrite (hoeffding_lemma D _ _ _ _ range) by lra.
    apply exp_le. lra.
  - intros z. rewrite expect_opp by boundedness. f_equal. ring.
Qed.

Theorem hoeffding_lemma {Z} (D : law Z) X a b t : in_range X a b -> a <= b ->
  D (fun z => exp (t * (X z - D X))) <= exp (t ^ 2 * (b - a) ^ 2 / 8).
Proof. intros range _. now apply bounded_mgf_le. Qed.

Lemma bounded_subgaussian {Z} (D : law Z) X a b :
  in_range X a b -> subgaussian D X (D X) ((b - a) / 2).
Proof.
  intros range t. apply mean_at_most_bounded; [boundedness |].
  rewrite (bounded_mgf_le D X a b) by easy. apply exp_le. lra.
Qed.

(** ** The multiplicative bounds *)

Section UnitVariable.
Context {Z : Type} (D : law Z) (X : Z -> R) (m : nat) (mu : R).

Lemma unit_log_mgf t : in_range X 0 1 -> mean_equals D X mu ->
  log_mgf_at_most D X mu t (mu * (exp t - 1 - t)).
Proof.
  intros range <-.
  assert (raw : mean_at_most D (fun z => exp (X z * t))
                               (exp (D X * (exp t - 1)))).
  { apply mean_at_most_bounded; [boundedness |]. rewrite <- exp_ineq1_le.
    transitivity (D (fun z => (exp t - 1) * X z + 1)).
    - apply expect_mono; try boundedness. intros z.
      rewrite exp_below_chord by apply range. lra.
    - rewrite expect_affine by boundedness. lra. }
  apply (mean_exp_shift _ (- t * D X) _ _ raw); intros; lra.
Qed.

Theorem chernoff_upper gamma :
  in_range X 0 1 -> mean_equals D X mu ->
  1 <= INR m -> 0 < mu -> mu <= 1 -> 0 <= gamma ->
  Pr (iid D m) (fun s => mean X s >= (1 + gamma) * mu)
  <= exp (- INR m * mu * ((1 + gamma) * ln (1 + gamma) - gamma)).
Proof.
  intros range centre size _ _ nonneg.
  assert (0 <= ln (1 + gamma)) by (apply ln_nonneg; lra).
  rewrite (Pr_mean_le_exp m (ln (1 + gamma) * (gamma * mu)) _
             (unit_log_mgf (ln (1 + gamma)) range centre) size)
    by (intros; nra).
  rewrite exp_ln by lra. apply exp_le. lra.
Qed.

Theorem chernoff_lower gamma :
  in_range X 0 1 -> mean_equals D X mu ->
  1 <= INR m -> 0 < mu -> mu <= 1 -> 0 <= gamma -> gamma < 1 ->
  Pr (iid D m) (fun s => mu - mean X s >= gamma * mu)
  <= exp (- INR m * mu * ((1 - gamma) * ln (1 - gamma) + gamma)).
Proof.
  intros range centre size _ _ nonneg small.
  pose proof (ln_below_tangent (1 - gamma) ltac:(lra)).
  assert (ln (1 - gamma) <= 0) by lra.
  rewrite (Pr_mean_le_exp m (ln (1 - gamma) * (- gamma * mu)) _
             (unit_log_mgf (ln (1 - gamma)) range centre) size)
    by (intros; nra).
  rewrite exp_ln by lra. apply exp_le. lra.
Qed.

(** The case [gamma = 1], where the logarithm has no value. *)
Lemma chernoff_lower_zero :
  in_range X 0 1 -> mean_equals D X mu -> 1 <= INR m ->
  Pr (iid D m) (fun s => mean X s <= 0) <= exp (- INR m * mu).
Proof.
  intros range <- size.
  rewrite <- Ropp_mult_distr_l, <- (Pr_no_loss_le D X range).
  apply Pr_mono. intros s. rewrite total_of_mean by easy.
  pose proof (mean_between X 0 1 s size range). nra.
Qed.
End UnitVariable.
