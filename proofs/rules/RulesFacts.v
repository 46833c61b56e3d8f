(** * What follows from the assumptions alone

    A generated statement lists only what its user must assume.  Its proof often
    needs more: that a linear class is bounded, that a risk lies in [0, 1], that
    a complexity is not negative.  The tactic [follows] derives such facts. *)

From Symbounds Require Export CertificateTerms TacticsTie.
From Symbounds Require Export ClassAlgebra MarginLosses Erm.
From Symbounds Require Export Sauer Hyperplanes L1 KLInverse TestSet Posteriors.

(** ** Whole numbers *)

Definition is_integer (x : R) := exists n, x = IZR n.

Lemma Int_part_IZR n : Int_part (IZR n) = n.
Proof.
  unfold Int_part. rewrite <- (up_tech (IZR n) n); [lia | lra |].
  rewrite plus_IZR. lra.
Qed.

Lemma INR_whole x : is_integer x -> 0 <= x -> INR (whole x) = x.
Proof.
  intros [n ->] nonnegative%le_IZR. unfold whole.
  now rewrite Int_part_IZR, INR_IZR_INZ, Znat.Z2Nat.id.
Qed.

Lemma integer_numeral n : is_integer (IZR n).
Proof. now exists n. Qed.

Lemma integer_natural n : is_integer (INR n).
Proof. rewrite INR_IZR_INZ. apply integer_numeral. Qed.

Lemma integer_sum x y : is_integer x -> is_integer y -> is_integer (x + y).
Proof. intros [a ->] [b ->]. rewrite <- plus_IZR. apply integer_numeral. Qed.

Lemma integer_opposite x : is_integer x -> is_integer (- x).
Proof. intros [a ->]. rewrite <- opp_IZR. apply integer_numeral. Qed.

Lemma integer_product x y : is_integer x -> is_integer y -> is_integer (x * y).
Proof. intros [a ->] [b ->]. rewrite <- mult_IZR. apply integer_numeral. Qed.

Lemma integer_power x n : is_integer x -> is_integer (x ^ n).
Proof. intros [a ->]. rewrite pow_IZR. apply integer_numeral. Qed.

Lemma integer_real_power x y :
  is_integer x -> is_integer y -> 0 < x -> 0 <= y -> is_integer (Rpower x y).
Proof.
  intros. rewrite <- (INR_whole y), Rpower_pow by easy. now apply integer_power.
Qed.

Ltac integer :=
  lazymatch goal with
  | |- is_integer (_ + _) => apply integer_sum; integer
  | |- is_integer (_ - _) => apply integer_sum; integer
  | |- is_integer (- _) => apply integer_opposite; integer
  | |- is_integer (ceiling _) => apply integer_opposite; integer
  | |- is_integer (_ * _) => apply integer_product; integer
  | |- is_integer (_ ^ _) => apply integer_power; integer
  | |- is_integer (INR _) => apply integer_natural
  | |- is_integer (IZR _) => apply integer_numeral
  | |- is_integer (floor _) => apply integer_numeral
  | |- is_integer (Rpower _ _) =>
      apply integer_real_power; [integer | integer | side_condition ..]
  | |- _ => solve [ assumption | auto with side_conditions nocore ]
  end.

Lemma floor_range x : x - 1 < floor x <= x.
Proof. unfold floor. pose proof (base_Int_part x). lra. Qed.

Lemma floor_nonnegative x : 0 <= x -> 0 <= floor x.
Proof. apply (le_floor 0). Qed.

Lemma floor_monotone x y : x <= y -> floor x <= floor y.
Proof.
  intros. pose proof (floor_range x). pose proof (floor_range y).
  apply IZR_le, Z.lt_succ_r, lt_IZR. rewrite succ_IZR. unfold floor in *. lra.
Qed.

Lemma numeral_le_floor n x : IZR n <= x -> IZR n <= floor x.
Proof.
  intros ?%floor_monotone. unfold floor in *. now rewrite Int_part_IZR in *.
Qed.

Lemma ceiling_range x : x <= ceiling x < x + 1.
Proof. unfold ceiling. pose proof (floor_range (- x)). lra. Qed.

Lemma floor_of_integer x : is_integer x -> floor x = x.
Proof. intros [n ->]. unfold floor. now rewrite Int_part_IZR. Qed.

Ltac whole_number := apply INR_whole; [integer | side_condition].

(** Writes [x] for each [INR (whole x)] in the goal. *)
Ltac read_wholes :=
  repeat match goal with
  | |- context [INR (whole ?x)] =>
      replace (INR (whole x)) with x by (symmetry; whole_number)
  end.

(** ** The library's functions in side conditions *)

Lemma kl_inverse_nonnegative q t : 0 <= q <= 1 -> 0 <= kl_inverse q t.
Proof. intros. pose proof (kl_inverse_range q t). lra. Qed.

Ltac rounded :=
  repeat match goal with
  | |- context [floor ?x] => first_time (floor x); pose proof (floor_range x)
  | |- context [ceiling ?x] =>
      first_time (ceiling x); pose proof (ceiling_range x)
  | |- context [binomial_sum ?m ?d] =>
      first_time (binomial_sum m d); pose proof (one_le_binomial_sum m d)
  end.

#[export] Hint Extern 1 (IZR _ <= floor _) =>
  apply numeral_le_floor; side : side_conditions.
#[export] Hint Extern 1 (0 <= kl_inverse _ _) =>
  apply kl_inverse_nonnegative; side : side_conditions.
#[export] Hint Extern 2 (_ <= _) => progress rounded; side : side_conditions.
#[export] Hint Extern 2 (_ < _) => progress rounded; side : side_conditions.

Ltac argument_moves := solve [ monotone_products | side | at_most_products ].

#[export] Hint Extern 1 (kl_inverse _ _ <= kl_inverse _ _) =>
  apply kl_inverse_mono; argument_moves : increasing.
#[export] Hint Extern 1 (binomial_inverse _ ?m _ <= binomial_inverse _ ?m _) =>
  apply binomial_inverse_mono; argument_moves : increasing.
#[export] Hint Extern 1 (floor _ <= floor _) =>
  apply floor_monotone; argument_moves : increasing.

Lemma binomial_sum_le_power m d : binomial_sum m d
  <= Rpower (INR m + 1) (INR d).
Proof.
  rewrite Rpower_pow by (pose proof (pos_INR m); lra).
  apply binomial_sum_le_pow.
Qed.

Lemma binomial_sum_le_real_power m d : 1 <= INR d -> INR d <= INR m ->
  binomial_sum m d <= Rpower (exp 1 * INR m / INR d) (INR d).
Proof.
  intros. rewrite Rpower_pow by side_condition.
  now apply binomial_sum_le_exponential.
Qed.

(** ** Classes *)

Section Classes.
Context {Z I : Type} (F G : I -> Z -> R).

Lemma binary_bounded : binary_class F -> bounded_class F.
Proof. intros. boundedness. Qed.

Lemma zero_one_bounded y : zero_one_class G F y -> bounded_class G.
Proof.
  intros losses. exists 1. intros i z. rewrite losses.
  pose proof (errors_in_range y F i z). lra.
Qed.

Lemma scaled_pointwise_bounded c :
  scaled_by G F c -> pointwise_bounded F -> pointwise_bounded G.
Proof.
  intros scaled ? z. apply (bounded_ext _ _ (fun i => scaled i z)). boundedness.
Qed.

Lemma shifted_pointwise_bounded :
  shift_of G F -> pointwise_bounded F -> pointwise_bounded G.
Proof.
  intros [f shifted] ? z. apply (bounded_ext _ _ (fun i => shifted i z)).
  boundedness.
Qed.

Lemma few_vectors_pointwise_bounded m N r :
  (forall s : sample Z m, vectors_at_most F s N /\ norms_at_most F s r) ->
  1 <= INR m -> pointwise_bounded F.
Proof.
  intros few size z. destruct m as [| k]; [cbn in size; lra |].
  assert (inhabited (sample Z k)) as [s].
  { clear few size. induction k as [| k [s]]; constructor;
      [exact no_points | exact (z ::: s)]. }
  exists r. intros i. apply Rabs_le_iff.
  eapply Rle_trans; [| apply (proj2 (few (z ::: s)) i)].
  rewrite <- root_of_square. apply sqrt_le_1_alt. cbn [total].
  pose proof (total_nonneg (fun z => F i z ^ 2) s (fun z => pow2_ge_0 _)). lra.
Qed.
End Classes.

Lemma sample_inhabited {Z m} (s : sample Z m) : 1 <= INR m -> inhabited Z.
Proof. destruct s; [cbn; lra | easy]. Qed.

Create HintDb facts.

(** Each rule looks for its first premise among the assumptions. *)
Ltac from_assumption rule := eapply rule; [eassumption | ..].

#[export] Hint Extern 1 (inhabited _) =>
  match goal with
  | D : law ?Z |- inhabited ?Z => exact (law_inhabited D)
  | s : sample ?Z _ |- inhabited ?Z => apply (sample_inhabited s)
  | known : hyperplanes ?F _ |- _ => exact (hyperplanes_inhabited F _ known)
  | known : homogeneous_hyperplanes ?F _ |- _ =>
      exact (homogeneous_hyperplanes_inhabited F _ known)
  end : facts.

#[export] Hint Extern 1 (binary_class _) =>
  first [ from_assumption @hyperplanes_binary
        | from_assumption @homogeneous_hyperplanes_binary
        | from_assumption @canonical_hyperplanes_binary ] : facts.

#[export] Hint Extern 1 (bounded_class _) =>
  first [ from_assumption @class_in_range_bounded
        | from_assumption @linear_class_bounded
        | from_assumption @affine_class_bounded
        | from_assumption @l1_class_bounded
        | from_assumption @zero_one_bounded
        | eapply convex_hull_bounded; [| eassumption]
        | apply binary_bounded ] : facts.

#[export] Hint Extern 1 (pointwise_bounded _) =>
  first [ from_assumption @kernel_class_pointwise_bounded
        | from_assumption @few_vectors_pointwise_bounded
        | from_assumption @scaled_pointwise_bounded
        | from_assumption @shifted_pointwise_bounded
        | eapply lipschitz_image_pointwise_bounded; [| | eassumption |]
        | eapply convex_hull_pointwise_bounded; [| eassumption]
        | eapply sums_pointwise_bounded; [| | eassumption] ] : facts.
#[export] Hint Resolve bounded_class_pointwise | 2 : facts.

#[export] Hint Extern 1 (vc_at_most ?F _) =>
  eapply vc_at_most_mono;
  [ first [ eassumption
          | eapply hyperplane_vc_at_most; [eassumption | ]
          | eapply homogeneous_vc_at_most; [eassumption | ]
          | eapply canonical_vc_at_most; [| eassumption | ..] ]
  | read_wholes; at_most ] : facts.

#[export] Hint Extern 3 (_ <= _) => read_wholes; side_condition : facts.
#[export] Hint Extern 3 (_ < _) => read_wholes; side_condition : facts.

Ltac follows := solve [ auto 7 with facts nocore ].

(** ** The ranges of the quantities *)

Lemma errors_range {Z} y h {m} (s : sample Z m) : 0 <= errors y h s <= INR m.
Proof.
  split; [apply total_nonneg; intro; apply indicator_range |].
  rewrite <- (Rmult_1_r (INR m)), <- (total_const 1 s).
  apply total_mono. intros. apply indicator_range.
Qed.

Lemma weight_range {I} (p : I -> R) i : weights p -> 0 < p i <= 1.
Proof.
  intros [positive total]. split; [apply positive |].
  rewrite <- (Rplus_0_r (p i)). apply (total (cons i nil)).
  repeat constructor. easy.
Qed.

Lemma excess_range {I} (f : I -> R) a b i :
  (forall k, a <= f k <= b) -> 0 <= f i - inf f <= b - a.
Proof.
  intros range. pose proof (inf_le f i (in_range_bounded f a b range)).
  pose proof (le_inf f a (inhabits i) (fun k => proj1 (range k))).
  pose proof (range i). lra.
Qed.

Lemma growth_at_most {Z I} (F : I -> Z -> R) m : growth F m <= Rpower 2 (INR m).
Proof.
  rewrite Rpower_pow by lra. apply growth_le; [apply pow_le; lra |].
  intros s. apply count_range.
Qed.

Lemma growth_at_least {Z I} (F : I -> Z -> R) m :
  inhabited Z -> inhabited I -> binary_class F -> 1 <= growth F m.
Proof. intros. now apply growth_range. Qed.

Lemma binary_emp_rad_le {Z I} (F : I -> Z -> R) {m} (s : sample Z m) :
  inhabited I -> binary_class F -> 1 <= INR m -> emp_rad F s <= 1.
Proof.
  intros ? binary ?. apply div_le_iff; [lra |].
  apply expect_le; [boundedness |]. intros sigma. apply sup_le; [easy |].
  intros i. clear - binary. induction s as [| k z s smaller]; [cbn; lra |].
  rewrite S_INR. cbn [signed_total]. specialize (smaller (older sigma)).
  destruct (binary i z) as [-> | ->], (newest sigma); cbn [sign]; lra.
Qed.

Lemma sum_squares_nonnegative c m : 0 <= sum_squares c m.
Proof. induction m; cbn [sum_squares]; nra. Qed.

(** Continues with a proof that [g] has a range. *)
Ltac range_of g action :=
  match goal with
  | range : in_range g _ _ |- _ => action range
  | range : class_in_range ?F _ _ |- _ =>
      lazymatch g with F ?i => action (range i) end
  | |- _ => action constr:(fun z => indicator_range _ : 0 <= g z <= 1)
  end.

(** Adds the range of a quantity to the context. *)
Ltac note_range q :=
  lazymatch q with
  | risk ?D ?y ?h => pose proof (risk_range y D h)
  | emp_risk ?y ?h ?s =>
      assert (0 <= q <= 1)
        by (apply mean_between; [follows | intro; apply indicator_range])
  | emp_margin_loss ?y ?rho ?h ?s =>
      note (emp_margin_loss_range y rho h s) follows
  | mean ?g ?s =>
      range_of g ltac:(fun range =>
        pose proof (mean_between g _ _ s ltac:(follows) range))
  | excess_risk ?D ?y ?F ?i =>
      pose proof (excess_range _ 0 1 i (fun k => risk_range y D (F k))
                  : 0 <= q <= 1 - 0)
  | expect ?D (?F ?i) - inf _ =>
      lazymatch goal with range : class_in_range F _ _ |- _ =>
        pose proof (excess_range (fun k => D (F k)) _ _ i
                      (fun k => expect_between _ D _ _ _ (range k)))
      end
  | expect ?D ?g =>
      range_of g ltac:(fun range => pose proof (expect_between _ D g _ _ range))
  | posterior_risk ?D ?F ?Q =>
      lazymatch goal with range : class_in_range F ?a ?b |- _ =>
        assert (a <= q <= b)
          by (apply expect_between; intro; apply expect_between, range)
      end
  | posterior_emp_risk ?F ?Q ?s =>
      lazymatch goal with range : class_in_range F ?a ?b |- _ =>
        assert (a <= q <= b)
          by (apply expect_between; intro; apply mean_between; [follows
            | apply range])
      end
  | divergence ?Q => pose proof (divergence_nonneg _ Q)
  | errors ?y ?h ?s => generalize (errors_range y h s); read_wholes; intro
  | emp_rad ?F ?s =>
      note (emp_rad_nonneg F s) follows;
        try note (binary_emp_rad_le F s) follows
  | rad ?D ?F ?m => note (rad_nonneg F D m) follows
  | growth ?F ?m =>
      pose proof (growth_at_most F m); note (growth_at_least F m) follows
  | trace ?K ?s =>
      assert (0 <= q) by (eapply trace_nonneg; eassumption)
  | sum_squares ?c ?m => pose proof (sum_squares_nonnegative c m)
  | ?p ?i => note (weight_range p i) follows
  end.

(** ** Starting and finishing *)

(** Reads the assumptions that hold for every copy at the copy in hand. *)
Ltac at_copy j :=
  repeat match goal with
  | all : forall k : nat, 1 <= INR k -> _ |- _ =>
      specialize (all j ltac:(assumption) ltac:(assumption))
  end;
  split_assumptions.

Ltac in_domain :=
  repeat apply conj; try exact I;
  lazymatch goal with
  | |- INR (whole _) = _ => whole_number
  | |- _ => first [ assumption | read_wholes; first [ side_condition
      | at_most ] ]
  end.
