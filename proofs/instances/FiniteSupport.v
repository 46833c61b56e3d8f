(** * Laws of finite support

    Under such a law an expectation is a finite weighted sum, so it commutes
    with every other expectation. Two independent samples can then be
    integrated pair by pair, in either order within each pair. So the exchange
    hypothesis holds for every bounded class, with no condition of
    measurability. *)

From Symbounds Require Export ListTotals.

(** A list of weights and points. *)
Definition weighted_total {Z} (atoms : list (R * Z)) (f : Z -> R) : R :=
  list_total (fun atom => fst atom * f (snd atom)) atoms.

Definition finitely_supported {Z} (D : law Z) :=
  exists atoms, forall f, bounded f -> D f = weighted_total atoms f.

(** ** Examples *)

(** Any non-negative weights that add up to 1 give a law. *)
Definition finite_law {Z} (atoms : list (R * Z))
  (nonneg : forall atom, In atom atoms -> 0 <= fst atom)
  (normalised : list_total fst atoms = 1) : law Z.
Proof.
  refine {| expect := weighted_total atoms |}; unfold weighted_total.
  - intros f a b range.
    rewrite <- (Rmult_1_r a), <- (Rmult_1_r b), <- normalised.
    rewrite <- !list_total_scale.
    split; apply list_total_mono; intros atom inside%nonneg;
      specialize (range (snd atom)); nra.
  - intros c f g _ _. rewrite <- list_total_scale, <- list_total_add.
    f_equal. extensionality atom. ring.
Defined.

Lemma finite_law_finitely_supported {Z} (atoms : list (R * Z)) nonneg one :
  finitely_supported (finite_law atoms nonneg one).
Proof. now exists atoms. Qed.

Lemma point_finitely_supported {Z} (z : Z) : finitely_supported (point z).
Proof. exists ((1, z) :: nil). intros. cbn. ring. Qed.

Lemma coin_finitely_supported : finitely_supported coin.
Proof. exists ((1 / 2, true) :: (1 / 2, false) :: nil). intros. cbn. lra. Qed.

Lemma weighted_total_scale {Z} c (atoms : list (R * Z)) f :
  weighted_total (map (fun atom => (c * fst atom, snd atom)) atoms) f
  = c * weighted_total atoms f.
Proof.
  unfold weighted_total.
  induction atoms as [| atom atoms IH]; cbn; rewrite ?IH; ring.
Qed.

Lemma bind_finitely_supported {X Z} (D : law X) (K : X -> law Z) :
  finitely_supported D -> (forall x, finitely_supported (K x)) ->
  finitely_supported (bind D K).
Proof.
  intros [outer finite] each.
  assert (flat : exists atoms, forall f, bounded f ->
    weighted_total outer (fun x => K x f) = weighted_total atoms f).
  { clear finite. induction outer as [| [w x] outer [atoms IH]].
    - now exists nil.
    - destruct (each x) as [inner finite].
      exists (map (fun atom => (w * fst atom, snd atom)) inner ++ atoms).
      intros f bounded_f. pose proof (weighted_total_scale w inner f) as scaled.
      unfold weighted_total in *. rewrite list_total_app, scaled.
      now rewrite <- IH, <- finite. }
  destruct flat as [atoms flat]. exists atoms. intros f bounded_f. cbn.
  rewrite finite by boundedness. now apply flat.
Qed.

Lemma independent_finitely_supported {Z} (laws : nat -> law Z) m :
  (forall k, finitely_supported (laws k)) ->
  finitely_supported (independent laws m).
Proof.
  intros each. induction m; cbn [independent];
    auto using bind_finitely_supported, point_finitely_supported.
Qed.

Lemma iid_finitely_supported {Z} (D : law Z) m :
  finitely_supported D -> finitely_supported (iid D m).
Proof. intros finite. now apply independent_finitely_supported. Qed.

(** ** Exchanging expectations *)

Lemma finite_support_commutes {X Y} (D : law X) (K : law Y) (f : X -> Y -> R) :
  finitely_supported D -> bounded_class f ->
  D (fun x => K (fun y => f x y)) = K (fun y => D (fun x => f x y)).
Proof.
  intros [atoms finite] bounded_f. rewrite finite by boundedness.
  rewrite (expect_ext K _ (fun y => weighted_total atoms (fun x => f x y)))
    by (intros; apply finite; boundedness).
  unfold weighted_total. rewrite expect_list_total by (intros; boundedness).
  f_equal. extensionality atom. now rewrite expect_scale by boundedness.
Qed.

Section Exchange.
Context {Z : Type} (D : law Z).
Hypothesis finite : finitely_supported D.

Let both {m} (f : sample Z m -> sample Z m -> R) :=
  iid D m (fun s => iid D m (fun s' => f s s')).

Let newest_pair_first {m} (f : sample Z (S m) -> sample Z (S m) -> R) :
  bounded_class f ->
  both f = D (fun z => D (fun z' =>
             both (fun s s' => f (z ::: s) (z' ::: s')))).
Proof.
  intros bounded_f. unfold both. rewrite iid_S. apply expect_ext. intros z.
  now rewrite (finite_support_commutes D (iid D m)) by routine.
Qed.

Lemma finite_support_exchange {m} (sigma : sample bool m) f : bounded_class f ->
  both (fun s s' => f (pick sigma s s') (pick sigma s' s)) = both f.
Proof.
  induction sigma as [| k b sigma IH]; intros bounded_f; [easy |].
  rewrite !newest_pair_first by boundedness. cbn [pick newest older].
  destruct b.
  2: rewrite (finite_support_commutes D D) by (unfold both; routine).
  all: apply expect_ext; intros z; apply expect_ext; intros z'.
  all: apply (IH (fun s s' => f (z ::: s) (z' ::: s'))); boundedness.
Qed.

Theorem finite_support_swappable {I} (F : I -> Z -> R) m :
  bounded_class F -> swappable D F m.
Proof.
  intros bounded_F sigma.
  apply (finite_support_exchange sigma (fun s s' => largest_gap F s s')).
  boundedness.
Qed.

Theorem finite_support_margin_swappable {I} y (F : I -> Z -> R) m :
  margin_swappable D y F m.
Proof. intros rho _. apply finite_support_swappable. boundedness. Qed.
End Exchange.
